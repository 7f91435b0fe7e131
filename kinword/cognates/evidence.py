"""Gathering from the store what a cognate model learns from."""

from collections import Counter
from collections.abc import Sequence

from core.cognates.scorer import Evidence, Label, Vocabulary
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.review.held_out import with_sides
from db.store import Store
from kinword.meanings.vectors import sense_vectors, space_revision

_THIRD_LANGUAGES = 1


def _revision(store: Store, language: str) -> tuple[str, str]:
    return words.revision(store, language), space_revision(store)


@cached(keep=4, revision=_revision)
def vocabulary(store: Store, language: str) -> Vocabulary:
    """The same object for as long as nothing changes, so that models can cache their work on it.

    A predicted word is left out, since it was made to resemble its source and has its gloss.
    """
    listed = words.unpredicted(store, language)
    return Vocabulary(language, listed, sense_vectors(store, listed))


def gather(store: Store, a: str, b: str, *, upto: int | None = None) -> Evidence:
    """Two languages' words, a third language's, and the decisions up to the id `upto`."""
    labels = with_sides(store, decisions.labels(store, upto))
    others = [vocabulary(store, code) for code in _third_languages(store, {a, b}, labels)]
    return Evidence(vocabulary(store, a), vocabulary(store, b), labels, others)


def _third_languages(store: Store, own: set[str], labels: Sequence[Label]) -> list[str]:
    """Of those with a real dictionary, the most linked to the two, and after that the largest."""
    links = Counter(
        y.language
        for label in labels
        if label.verdict.related
        for x, y in ((label.a, label.b), (label.b, label.a))
        if x.language in own
    )
    others = [one for one in words.languages(store) if one.code not in own and not one.starter]
    others.sort(key=lambda language: (links[language.code], language.words), reverse=True)
    return [language.code for language in others[:_THIRD_LANGUAGES]]
