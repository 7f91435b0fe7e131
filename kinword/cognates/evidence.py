"""Gathering from the store what a cognate model learns from."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from core.cognates.scorer import Evidence, Label, Vocabulary
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.language_pair import Subject
from kinword.meanings.vectors import sense_vectors, space_revision

_THIRD_LANGUAGES = 1


def revisions(store: Store, subject: Subject) -> dict[str, Any]:
    """How things stand. A run records this first, to show later what it has not seen.

    The log only grows, so the last decision's id says exactly which decisions were used.
    """
    return {
        "decisions": decisions.revision(store),
        "words": words.revision(store, subject.a) + words.revision(store, subject.b),
        "meanings": space_revision(store),
    }


def vocabulary(store: Store, language: str) -> Vocabulary:
    """The same object for as long as nothing changes, so that models can cache their work on it."""
    return _vocabulary(store, language, words.revision(store, language), space_revision(store))


def gather(store: Store, subject: Subject, *, upto: int | None = None) -> Evidence:
    labels = decisions.labels(store, upto)
    others = [vocabulary(store, code) for code in _third_languages(store, subject, labels)]
    return Evidence(vocabulary(store, subject.a), vocabulary(store, subject.b), labels, others)


@lru_cache(maxsize=4)
def _vocabulary(store: Store, language: str, *_revisions: str) -> Vocabulary:
    listed = words.words(store, language)
    return Vocabulary(language, listed, sense_vectors(store, listed))


def _third_languages(store: Store, subject: Subject, labels: Sequence[Label]) -> list[str]:
    """Those with the most confirmed links to the two, and after that the largest."""
    own = {subject.a, subject.b}
    links = Counter(
        y.language
        for label in labels
        if label.verdict.related
        for x, y in ((label.a, label.b), (label.b, label.a))
        if x.language in own
    )
    others = [language for language in words.languages(store) if language.code not in own]
    others.sort(key=lambda language: (links[language.code], language.words), reverse=True)
    return [language.code for language in others[:_THIRD_LANGUAGES]]
