"""Gathering from the store what a cognate model learns from."""

from core.cognates.ranker.family_senses import with_family_senses
from core.cognates.scorer import Evidence, Vocabulary
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.review.held_out import with_sides
from db.store import Store
from kinword.meanings.vectors import sense_vectors, space_revision

# Every run reads every language, so all of a large project's must stay in memory.
_LANGUAGES_KEPT = 32


def _revision(store: Store, language: str) -> tuple[str, str]:
    return words.evidence_revision(store, language), space_revision(store)


@cached(keep=_LANGUAGES_KEPT, revision=_revision)
def vocabulary(store: Store, language: str) -> Vocabulary:
    """The same object for as long as nothing changes, so that models can cache their work on it.

    A predicted word is left out, since it was made to resemble its source and has its gloss.
    """
    listed = words.unpredicted(store, language)
    return with_family_senses(Vocabulary(language, listed, sense_vectors(store, listed)))


def gather(store: Store, a: str, b: str, *, upto: int | None = None) -> Evidence:
    """Two languages' words, all other real dictionaries, and decisions up to the id `upto`."""
    labels = with_sides(store, decisions.labels(store, upto))
    real = [x.code for x in words.languages(store) if x.code not in (a, b) and not x.starter]
    others = [vocabulary(store, code) for code in real]
    return Evidence(vocabulary(store, a), vocabulary(store, b), labels, others)
