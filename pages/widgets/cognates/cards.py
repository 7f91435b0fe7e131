"""A candidate as HTML: the two words, their alignment, and why the model ranks them so."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from core.cognates.alignment import align
from core.cognates.models import DEFAULT
from core.cognates.pair_categories import Routine
from core.lexicon.entries import Word, gloss_text, origin_mark
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from kinword.review.cards import Card
from pages.widgets.cognates.alignment import grid_html

if TYPE_CHECKING:
    from core.cognates.ranker import AlignmentColumn, Explanation, Reason

CARD_STYLE = Path(__file__).with_name("cards.css")

_PROBABILITY_WORDS = {
    0.9: "very likely cognate",
    0.65: "likely cognate",
    0.35: "uncertain",
    0.0: "unlikely",
}
_CLOSENESS = {0.75: "very close", 0.5: "close", 0.3: "loosely related", -2.0: "far apart"}
_ROUTINE = {
    Routine.LOAN: "may be a recent loan",
    Routine.COMPOUND: "compound or derivative",
    Routine.NAME: "name",
}
_LONGEST_GLOSS = 160
_SMALLEST_CONTRIBUTION = 0.15
_MOST_REASONS = 3


def probability_text(probability: float | None) -> str:
    if probability is None:
        return "not suggested by the model"
    words = next(text for least, text in _PROBABILITY_WORDS.items() if probability >= least)
    percent = "over 99%" if probability > 0.99 else f"{probability:.0%}"
    return f"{words}, {'under 1%' if probability < 0.01 else percent}"


def word_text(word: Word) -> str:
    """One line that tells a word from its homonyms, for lists and select boxes."""
    details = " · ".join(
        filter(None, (origin_mark(word), NAMES.get(word.pos), gloss_text(word.glosses)[:70]))
    )
    return f"{word.headword} {word.homonym or ''}".strip() + (f" · {details}" if details else "")


def card_html(card: Card, model: str = DEFAULT) -> str:
    """Only the default model's scores are probabilities that compare across words."""
    if model == DEFAULT or card.probability is None:
        score = probability_text(card.probability)
    else:
        score = f"score {card.probability:.2f}"
    columns = align(card.a.spelling, card.b.spelling)
    if card.explanation:
        columns = [(column.a, column.b) for column in card.explanation.columns]
    tag = f'<span class="tag">{_ROUTINE[card.routine]}</span>' if card.routine else ""
    words = "".join(_word(word, is_gone=word.id in card.gone) for word in (card.a, card.b))
    reasons = "".join(f"<li>{reason}</li>" for reason in _reasons(card))
    return (
        f'<div class="card"><div class="words">{words}</div>'
        f'<div class="sounds"><div class="chance">{score}{tag}</div>'
        f"{grid_html(list(zip(*columns, strict=True)))}</div>"
        f'<ul class="reasons">{reasons}</ul></div>'
    )


def _word(word: Word, *, is_gone: bool) -> str:
    kind = "transcription" if word.transcribed else ""
    about = " · ".join(filter(None, (language_name(word.language), NAMES.get(word.pos), kind)))
    mark = f'<span class="tag">{origin_mark(word)}</span>' if word.is_model_made else ""
    mark += '<span class="tag">no longer in a dictionary</span>' * is_gone
    homonym = f"<sup>{word.homonym}</sup>" if word.homonym else ""
    glosses = gloss_text(word.glosses)
    shown = glosses[:_LONGEST_GLOSS] + ("…" if len(glosses) > _LONGEST_GLOSS else "")
    return (
        f'<div class="word"><span class="headword">{escape(word.headword)}</span>{homonym} '
        f'<span class="about">{escape(about)}</span>{mark}'
        f'<div title="{escape(glosses)}">{escape(shown) or "<i>no gloss</i>"}</div></div>'
    )


def _reasons(card: Card) -> Iterator[str]:
    why = card.explanation
    columns, reasons = (why.columns, why.reasons) if why else ((), ())
    counts = (f"{_sounds(c.a, c.b)} ×{n:,}" for c, n in card.confirmed if n)
    lines = {
        "Telling sounds": _strongest_sounds(columns, sign=1),
        "Odd sounds": _strongest_sounds([c for c in columns if c.a != c.b], sign=-1),
        "In confirmed pairs": [f'<span class="counted">{count}</span>' for count in counts],
        "Meanings": _meanings(card, why) if why else [],
        "For": _strongest(reasons, sign=1),
        "Against": _strongest(reasons, sign=-1),
    }
    return (f"<b>{title}:</b> {' '.join(parts)}" for title, parts in lines.items() if parts)


def _strongest_sounds(columns: Sequence["AlignmentColumn"], *, sign: int) -> list[str]:
    strongest = sorted(columns, key=lambda column: -sign * column.contribution)[:_MOST_REASONS]
    telling = (c for c in strongest if sign * c.contribution > _SMALLEST_CONTRIBUTION)
    return list(dict.fromkeys(_sounds(c.a, c.b) for c in telling))


def _meanings(card: Card, why: "Explanation") -> list[str]:
    for text in why.shared_glosses:
        having = [
            word
            for word in (card.a, card.b)
            if any(gloss.text.casefold() == text.casefold() for gloss in word.glosses)
        ]
        if len(having) == 1:
            return [
                f"{escape(having[0].headword)} is glossed with the other word, ‘{escape(text)}’"
            ]
        if having:
            return [f"both are glossed ‘{escape(text)}’"]
    if why.meaning_similarity is None:
        return []
    closeness = next(text for least, text in _CLOSENESS.items() if why.meaning_similarity >= least)
    return [f"{closeness} ({why.meaning_similarity:.2f})"]


def _strongest(reasons: Sequence["Reason"], *, sign: int) -> list[str]:
    strongest = sorted(reasons, key=lambda reason: -sign * reason.contribution)[:_MOST_REASONS]
    return [f"{escape(reason.text)}." for reason in strongest if sign * reason.contribution > 0]


def _sounds(a: str, b: str) -> str:
    return f'<span class="pairing">{escape(a or "∅")} : {escape(b or "∅")}</span>'
