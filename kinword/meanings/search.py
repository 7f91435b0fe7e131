"""Searching the loaded languages by meaning."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.meanings.search import Index, Neighbour
from core.meanings.senses import Vectors, term, unit
from core.meanings.unglossed import Guess, from_cognates, from_parts, with_guesses
from core.meanings.word2vec import vector_lines
from core.progress import Progress, Steps
from core.text.token_embeddings import LANGUAGES
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.meanings.reader import StoreReader
from kinword.meanings.vectors import required_space, space_revision

Links = Sequence[tuple[int, int]]


@dataclass(eq=False)
class _Cached:
    """`glossed` lasts as long as the words and the space; `whole` also depends on decisions."""

    revision: tuple[str, str]
    glossed: Index
    unglossed: set[int]
    whole: tuple[Links, Index] | None = None


_cache: WeakKeyDictionary[Store, dict[str, _Cached]] = WeakKeyDictionary()


def index(store: Store, language: str) -> Index:
    """The language's words with their vectors, guessed for those without a gloss."""
    cached = _cached(store, language)
    links = _cognate_links(store, cached.unglossed)
    if cached.whole is None or cached.whole[0] != links:
        guesses = dict(from_parts(cached.glossed))
        guesses |= _cognate_guesses(store, cached.glossed, links)
        guesses |= _headword_guesses(store, cached)
        cached.whole = links, with_guesses(cached.glossed, guesses)
    return cached.whole[1]


def indexes(store: Store) -> Steps[dict[str, Index]]:
    codes = [language.code for language in words.languages(store)]
    found = {}
    for done, code in enumerate(codes):
        if code not in _cache.get(store, {}):
            yield Progress(done / len(codes), f"Loading {language_name(code)}")
        found[code] = index(store, code)
    return found


def similar(
    store: Store, queries: Sequence[Word], language_a: str, language_b: str, *, top: int
) -> Steps[list[list[Neighbour]]]:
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


def _cached(store: Store, language: str) -> _Cached:
    by_language = _cache.setdefault(store, {})
    revision = words.revision(store, language), space_revision(store)
    if language not in by_language or by_language[language].revision != revision:
        own = words.words(store, language)
        senses = required_space(store).senses(own, StoreReader(store))
        unglossed = {own[row].id for row in np.flatnonzero(np.diff(senses.offsets) == 0)}
        by_language[language] = _Cached(revision, Index(own, senses), unglossed)
    return by_language[language]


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
    glossed = {code: _cached(store, code).glossed for code in {w.language for w in others.values()}}
    cognates = defaultdict(list)
    for word, other in ((word, others[other]) for word, other in links):
        if len(vectors := glossed[other.language].vectors_of(other)):
            cognates[own.row_of[word]].append((other, vectors))
    return {row: from_cognates(found) for row, found in cognates.items()}


def _headword_guesses(store: Store, cached: _Cached) -> dict[int, Guess]:
    """A word of Finnish, say, needs no gloss: the space can read the word itself."""
    space, own = required_space(store), cached.glossed
    readable = {*LANGUAGES, *space.tables}
    rows = [
        row
        for row, word in enumerate(own.words)
        if word.id in cached.unglossed and word.language in readable and not word.transcribed
    ]
    terms = [term(own.words[row].headword, own.words[row].language) for row in rows]
    vectors = space.place(terms, StoreReader(store))
    return {
        row: Guess(vector[None], "from the word itself")
        for row, vector in zip(rows, vectors, strict=True)
        if vector.any()
    }
