"""Explaining a pair's score. A contribution is in log odds: above 0 favours the pair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.cognates.ranker.calibration import LOG_ODDS_SCALE
from core.cognates.ranker.glosses import gloss_keys
from core.cognates.ranker.matcher import LogOddsTerms
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES

# In log odds, and in words. Judgements, not tuned.
_SMALLEST_SHOWN = 0.25
_PIVOTS_NAMED = 2


@dataclass(frozen=True, slots=True)
class Reason:
    """Evidence other than the sounds, as a sentence for the user."""

    text: str
    contribution: float


@dataclass(frozen=True, slots=True)
class OtherWords:
    """The words behind a pair's score.

    `pivots` are (language, headword). `decided` is the pair whose decision carries over. `rivals`
    has each word's best other candidate, with the penalty for its competitors.
    """

    pivots: Sequence[tuple[str, str]]
    decided: tuple[Word, Word] | None
    rivals: Sequence[tuple[Word | None, float]]


def explain(terms: LogOddsTerms, pair: tuple[Word, Word], others: OtherWords) -> list[Reason]:
    """The evidence that names words, strongest first. `terms` holds just the pair's."""
    shared = _shared_glosses(*pair)
    found = [*_about_the_words(terms, *pair, shared), *_about_others(terms, pair, others)]
    reasons = [Reason(text, LOG_ODDS_SCALE * float(log_odds)) for text, log_odds in found]
    shown = [reason for reason in reasons if abs(reason.contribution) >= _SMALLEST_SHOWN]
    return sorted(shown, key=lambda reason: -abs(reason.contribution))


def _about_the_words(
    terms: LogOddsTerms, a: Word, b: Word, shared: tuple[str, ...]
) -> Iterator[tuple[str, float]]:
    meaning = float(terms.meaning)
    if shared:
        yield _sharing(a, b, shared), meaning
    elif a.glosses and b.glosses:
        verdict = "is close to" if meaning > 0 else "is far from"
        yield f"“{a.glosses[0].text}” {verdict} “{b.glosses[0].text}” in meaning", meaning
    elif meaning > 0:
        x, y = (w.headword if w.glosses else f"words made from {w.headword}" for w in (a, b))
        yield f"The meanings of {x} and of {y} are close", meaning
    if a.pos and b.pos and a.pos != b.pos:
        x, y = (f"{word.headword} ({NAMES.get(word.pos, word.pos)})" for word in (a, b))
        yield f"{x} and {y} differ in part of speech", float(terms.pos)


def _about_others(
    terms: LogOddsTerms, pair: tuple[Word, Word], others: OtherWords
) -> Iterator[tuple[str, float]]:
    if others.pivots:
        best = dict(reversed(others.pivots))
        languages = list(dict.fromkeys(language for language, _ in others.pivots))[:_PIVOTS_NAMED]
        named = " and ".join(f"{language_name(code)} {best[code]}" for code in languages)
        yield f"Both match {named}", float(terms.pivot)
    if others.decided:
        verdict = "confirmed" if terms.decided > 0 else "rejected"
        a, b = others.decided
        yield f"{a.headword} ~ {b.headword} was {verdict}", float(terms.decided)
    for word, partner, (rival, penalty) in zip(pair, pair[::-1], others.rivals, strict=True):
        if rival:
            name = f"{language_name(rival.language)} {rival.headword}"
            another = "another " * (rival.headword == partner.headword)
            yield f"{word.headword} also matches {another}{name}", penalty


def _sharing(a: Word, b: Word, shared: tuple[str, ...]) -> str:
    """A gloss also counts as shared if it is the other word itself."""

    def has(word: Word, text: str) -> bool:
        return any(gloss.text.casefold() == text.casefold() for gloss in word.glosses)

    if common := [text for text in shared if has(a, text) and has(b, text)]:
        return f"Both mean “{common[0]}”"
    return f"{(a if has(a, shared[0]) else b).headword} is glossed “{shared[0]}”"


def _shared_glosses(a: Word, b: Word) -> tuple[str, ...]:
    shared = gloss_keys(a, b.language) & gloss_keys(b, a.language)
    texts = {
        gloss.text.casefold(): gloss.text
        for gloss in (*b.glosses, *a.glosses)
        if gloss.text.casefold() in shared or (gloss.language, gloss.text) in shared
    }
    return tuple(sorted(texts.values()))
