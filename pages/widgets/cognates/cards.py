"""A candidate as HTML: the two words, their alignment, and why the model ranks them so."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from core.cognates.correspondences import Correspondence
from core.cognates.models import DEFAULT
from core.cognates.pair_categories import Routine
from core.cognates.sound_evidence import RECURRENT
from core.lexicon.entries import Word, gloss_text, origin_mark
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from kinword.review.cards import Card
from pages.widgets.cognates.alignment import correspondences_html

if TYPE_CHECKING:
    from core.cognates.ranker import Reason

CARD_STYLE = Path(__file__).with_name("cards.css")

_ROUTINE = {
    Routine.LOAN: "may be a recent loan",
    Routine.COMPOUND: "compound or derivative",
    Routine.NAME: "name",
}
_LONGEST_GLOSS = 160
_MOST_REASONS = 3
# Too few pairs make everything rare, so one of a card's sounds must be this common. A judgement.
_COMMON = 20


def probability_text(card: Card) -> str:
    """The model finds related words. Whether they are cognates is a second question."""
    if card.probability is None:
        return "not suggested by the model"
    percent = "over 99%" if card.probability > 0.995 else f"{card.probability:.0%}"
    related = f"related {'under 1%' if card.probability < 0.01 else percent}"
    if card.is_loan is None:
        return related
    layer = "probably a loan" if card.is_loan else "probably inherited"
    return f"{related}; {'' if card.probability >= 0.5 else 'if so, '}{layer}"


def word_text(word: Word) -> str:
    """One line that tells a word from its homonyms, for lists and select boxes."""
    details = " · ".join(
        filter(None, (origin_mark(word), NAMES.get(word.pos), gloss_text(word.glosses)[:70]))
    )
    return f"{word.headword} {word.homonym or ''}".strip() + (f" · {details}" if details else "")


def card_html(card: Card, model: str = DEFAULT) -> str:
    """Only the default model's scores are probabilities that compare across words."""
    if model == DEFAULT or card.probability is None:
        score = probability_text(card)
    else:
        score = f"score {card.probability:.2f}"
    is_said = card.routine is Routine.LOAN and card.is_loan
    tag = (
        f'<span class="tag">{_ROUTINE[card.routine]}</span>' * (not is_said) if card.routine else ""
    )
    words = "".join(_word(word, is_gone=word.id in card.gone) for word in (card.a, card.b))
    reasons = "".join(f"<li>{reason}</li>" for reason in _reasons(card))
    return (
        f'<div class="card"><div class="words">{words}</div>'
        f'<div class="sounds"><div class="chance">{score}{_contrast(card)}{tag}</div>'
        f"{correspondences_html(card.alignment)}</div>"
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


def _contrast(card: Card) -> str:
    if card.contrast is None or card.probability is None:
        return ""
    own, other = map(_sounds, card.contrast)
    layer = "inherited words" if card.is_loan else "loans"
    return f'<span class="contrast">: {own}, where {layer} have {other}</span>'


def _reasons(card: Card) -> Iterator[str]:
    """A sound is judged by how often it recurs, never by how unlike its two sides are."""
    changed = [x for x in card.sounds if not x.confirmed and x.sounds.a != x.sounds.b]
    can_tell = any(x.confirmed + x.likely >= _COMMON for x in card.sounds)
    lines = {
        "In confirmed pairs": [_counted(x.sounds, x.confirmed) for x in card.sounds if x.confirmed],
        "In likely pairs": [_counted(x.sounds, x.likely) for x in changed if x.likely >= RECURRENT],
        "Seldom seen": [_sounds(x.sounds) for x in changed if x.is_rare and can_tell],
        "For": _strongest(card.reasons, sign=1),
        "Against": _strongest(card.reasons, sign=-1),
    }
    return (f"<b>{title}:</b> {' '.join(parts)}" for title, parts in lines.items() if parts)


def _strongest(reasons: Sequence["Reason"], *, sign: int) -> list[str]:
    strongest = sorted(reasons, key=lambda reason: -sign * reason.contribution)[:_MOST_REASONS]
    return [f"{escape(reason.text)}." for reason in strongest if sign * reason.contribution > 0]


def _counted(found: Correspondence, pairs: int) -> str:
    return f'<span class="counted">{_sounds(found)} ×{pairs:,}</span>'


def _sounds(found: Correspondence) -> str:
    return f'<span class="pairing">{escape(str(found))}</span>'
