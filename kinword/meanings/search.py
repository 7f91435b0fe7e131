"""Searching the loaded languages by meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.meanings.search import Index, SimilarWord
from core.meanings.senses import term
from core.meanings.unglossed import Guess, from_cognates, from_parts, with_guesses
from core.meanings.word2vec import vector_lines
from core.progress import Progress, Steps
from core.text.encoders import ENCODER_LANGUAGES
from core.text.vectors import Vectors, unit
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.meanings.encoding import CachedEncoder
from kinword.meanings.vectors import required_space, space_revision

_MOST_LANGUAGES = 1000

Links = Sequence[tuple[int, int]]


@dataclass(eq=False)
class _LanguageIndex:
    """`glossed` lasts as long as the words and the space; `whole` also depends on decisions."""

    glossed: Index
    unglossed: set[int]
    whole: tuple[Links, Index] | None = None


def index(store: Store, language: str) -> Index:
    """The language's words with their vectors, guessed for those without a gloss."""
    known = _language_index(store, language)
    links = _cognate_links(store, known.unglossed)
    if known.whole is None or known.whole[0] != links:
        guesses = dict(from_parts(known.glossed))
        guesses |= _cognate_guesses(store, known.glossed, links)
        guesses |= _headword_guesses(store, known)
        known.whole = links, with_guesses(known.glossed, guesses)
    return known.whole[1]


def indexes(store: Store) -> Steps[dict[str, Index]]:
    codes = [language.code for language in words.languages(store)]
    found = {}
    for done, code in enumerate(codes):
        if _language_index.peek(store, code) is None:
            yield Progress(done / len(codes), f"Loading {language_name(code)}")
        found[code] = index(store, code)
    return found


def similar(
    store: Store, queries: Sequence[Word], language_a: str, language_b: str, *, top: int
) -> Steps[list[list[SimilarWord]]]:
    """For each word of language `a`, its neighbours in `b`. A word without a vector has none."""
    yield Progress(0.0, "Loading the vectors")
    source, target = index(store, language_a), index(store, language_b)
    return (yield from target.nearest_to_each(source, queries, top=top))


def word2vec_lines(store: Store, language: str) -> Iterable[str]:
    """A vector for each headword that has one: the centroid of its senses and homonyms."""
    own = index(store, language)
    sums: dict[str, Vectors] = {}
    for word, centroid in zip(own.words, own.senses.centroids(), strict=True):
        if centroid.any():
            name = "_".join(word.headword.split())
            sums[name] = sums.get(name, 0) + centroid
    vectors = np.array(list(sums.values()), np.float32).reshape(-1, own.senses.vectors.shape[1])
    return vector_lines(list(sums), unit(vectors))


@cached(keep=_MOST_LANGUAGES, revision=lambda s, code: (words.revision(s, code), space_revision(s)))
def _language_index(store: Store, language: str) -> _LanguageIndex:
    own = words.words(store, language)
    senses = required_space(store).senses(own, CachedEncoder(store))
    unglossed = {own[row].id for row in np.flatnonzero(np.diff(senses.offsets) == 0)}
    return _LanguageIndex(Index(own, senses), unglossed)


def _cognate_links(store: Store, unglossed: set[int]) -> Links:
    standings = decisions.standing(store) if unglossed else {}
    return [
        (own, other)
        for (a, b), standing in standings.items()
        if (a in unglossed or b in unglossed) and standing.verdict and standing.verdict.related
        for own, other in ((a, b), (b, a))
        if own in unglossed
    ]


def _cognate_guesses(store: Store, own: Index, links: Links) -> dict[int, Guess]:
    others = words.words_by_id(store, {other for _, other in links}, glosses=False)
    codes = {word.language for word in others.values()}
    glossed = {code: _language_index(store, code).glossed for code in codes}
    cognates = defaultdict(list)
    for word, other in ((word, others[other]) for word, other in links):
        if not other.is_model_made and len(vectors := glossed[other.language].vectors_of(other)):
            cognates[own.row_of[word]].append((other, vectors))
    return {row: from_cognates(found) for row, found in cognates.items()}


def _headword_guesses(store: Store, known: _LanguageIndex) -> dict[int, Guess]:
    """A word of Finnish, say, needs no gloss: the space can read the word itself."""
    space, own = required_space(store), known.glossed
    readable = {*ENCODER_LANGUAGES, *space.tables}
    terms = {
        row: term(word.headword, word.language)
        for row, word in enumerate(own.words)
        if word.id in known.unglossed and word.language in readable and not word.transcribed
    }
    found = zip(terms, space.embed(list(terms.values()), CachedEncoder(store)), strict=True)
    return {row: Guess(one[None], "from the word itself") for row, one in found if one.any()}
