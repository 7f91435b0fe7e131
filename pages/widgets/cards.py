"""A candidate as HTML: the two words, their alignment, and why the model ranks them so."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from core.cognates.alignment import align
from core.cognates.routine import Routine
from core.lexicon.entries import Word, gloss_text
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from kinword.ranking.cards import Card
from pages.widgets.alignment import grid_html

CARD_STYLE = Path(__file__).with_name("cards.css")

_CHANCES = {0.9: "very likely cognate", 0.65: "likely cognate", 0.35: "uncertain", 0.0: "unlikely"}
_CLOSENESS = {0.75: "very close", 0.5: "close", 0.3: "loosely related", -2.0: "far apart"}
_ROUTINE = {
    Routine.LOAN: "may be a recent loan",
    Routine.COMPOUND: "compound or derivative",
    Routine.NAME: "name",
}
_LONGEST_GLOSS = 160
_TELLING = 0.15


def chance_text(probability: float | None) -> str:
    if probability is None:
        return "not suggested by the model"
    words = next(text for least, text in _CHANCES.items() if probability >= least)
    percent = "over 99%" if probability > 0.99 else f"{probability:.0%}"
    return f"{words}, {'under 1%' if probability < 0.01 else percent}"


def word_text(word: Word) -> str:
    """One line that tells a word from its homonyms, for lists and select boxes."""
    details = " · ".join(filter(None, (NAMES.get(word.pos), gloss_text(word.glosses)[:70])))
    return f"{word.headword} {word.homonym or ''}".strip() + (f" · {details}" if details else "")


def card_html(card: Card) -> str:
    columns = align(card.a.spelling, card.b.spelling)
    if card.explanation:
        columns = [(column.a, column.b) for column in card.explanation.columns]
    tag = f'<span class="tag">{_ROUTINE[card.routine]}</span>' if card.routine else ""
    reasons = "".join(f"<li>{reason}</li>" for reason in _reasons(card))
    return (
        f'<div class="card"><div class="words">{_word(card.a)}{_word(card.b)}</div>'
        f'<div class="sounds"><div class="chance">{chance_text(card.probability)}{tag}</div>'
        f"{grid_html(list(zip(*columns, strict=True)))}</div>"
        f'<ul class="reasons">{reasons}</ul></div>'
    )


def _word(word: Word) -> str:
    kind = "transcription" if word.transcribed else ""
    about = " · ".join(filter(None, (language_name(word.language), NAMES.get(word.pos), kind)))
    homonym = f"<sup>{word.homonym}</sup>" if word.homonym else ""
    glosses = gloss_text(word.glosses)
    shown = glosses[:_LONGEST_GLOSS] + ("…" if len(glosses) > _LONGEST_GLOSS else "")
    return (
        f'<div class="word"><span class="headword">{escape(word.headword)}</span>{homonym} '
        f'<span class="about">{escape(about)}</span>'
        f'<div title="{escape(glosses)}">{escape(shown) or "<i>no gloss</i>"}</div></div>'
    )


def _reasons(card: Card) -> Iterator[str]:
    if why := card.explanation:
        changes = [column for column in why.columns if column.a != column.b]
        for title, sign in (("Sounds for", 1), ("Sounds against", -1)):
            columns = why.columns if sign > 0 else changes
            telling = sorted(columns, key=lambda column: -sign * column.contribution)[:4]
            named = [_sounds(c.a, c.b) for c in telling if sign * c.contribution > _TELLING]
            if named:
                yield f"<b>{title}:</b> {', '.join(dict.fromkeys(named))}"
    if attested := [f"{_sounds(c.a, c.b)} ×{count}" for c, count in card.confirmed if count]:
        yield f"<b>In confirmed pairs:</b> {', '.join(attested)}"
    if why and why.shared_glosses:
        yield f"<b>Meanings:</b> both are glossed ‘{escape(why.shared_glosses[0])}’"
    elif why and why.meaning_similarity is not None:
        closeness = next(t for least, t in _CLOSENESS.items() if why.meaning_similarity >= least)
        yield f"<b>Meanings:</b> {closeness} ({why.meaning_similarity:.2f})"
    for reason in why.reasons if why else ():
        yield f"<b>{'For' if reason.contribution > 0 else 'Against'}:</b> {escape(reason.text)}"


def _sounds(a: str, b: str) -> str:
    return f'<span class="pairing">{escape(a or "∅")} : {escape(b or "∅")}</span>'
