"""Building the meaning space: the pipeline of Alnajjar (2021, section 4), and Kinword's steps."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from core.lexicon.entries import Word
from core.meanings import reduction
from core.meanings.adaptation import adapt, adapted
from core.meanings.alignment import align, align_languages, procrustes
from core.meanings.bridges import Glossary
from core.meanings.contexts import fine_tune
from core.meanings.lookup import Lookup
from core.meanings.recipe import Recipe, Step
from core.meanings.reduction import Projection
from core.meanings.senses import Term, Vectors, term, unit
from core.meanings.space import Reader, Space, term_name
from core.progress import Progress, Steps, within

DIMENSION = 128
_TERMS_TO_REDUCE = 2_000
_SAMPLE = 30_000
_TERMS_AT_ONCE = 10_000
_REFINEMENTS = 20
_REALIGNMENTS = 5


@dataclass(frozen=True, eq=False)
class Material:
    """By language: words, vector files, and treebanks as sentences of lemmas."""

    glossary: Glossary
    words: Mapping[str, Sequence[Word]]
    tables: Mapping[str, Lookup] = field(default_factory=dict)
    treebanks: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)


def build_space(
    material: Material, reader: Reader, recipe: Recipe, *, encoder: bool = True, seed: int = 0
) -> Steps[Space]:
    """Without the `encoder`, the vector files are all there is, and they are always aligned."""
    yield Progress(0.0, "Reading the glosses")
    terms, pairs = material.glossary.terms, material.glossary.pairs
    space = _reduced(material, reader, recipe, encoder=encoder, seed=seed)
    vectors = yield from within(0.1, 0.35, _placed(space, terms, reader))
    pairs = pairs[np.isin(pairs, np.flatnonzero(vectors.any(axis=1))).all(axis=1)]
    if Step.ALIGNMENT in recipe or not encoder:
        languages = [one.language for one in terms]
        refinements = _REFINEMENTS if Step.REFINEMENT in recipe else 0
        aligning = align_languages(vectors, languages, pairs, refinements=refinements)
        space = replace(space, rotations=(yield from within(0.35, 0.4, aligning)))
        vectors = yield from within(0.4, 0.45, _placed(space, terms, reader))
    if Step.ADAPTATION in recipe and len(pairs):
        corrections = yield from within(0.45, 0.85, adapt(terms, vectors, pairs, seed=seed))
        space = replace(space, corrections=corrections)
        vectors = adapted(terms, vectors, corrections)
    known = Lookup([term_name(one) for one in terms], vectors.astype(np.float16))
    space = replace(space, known=known, senses_apart=Step.SENSES in recipe)
    for language, words in material.words.items():
        if Step.FINE_TUNING in recipe and language in material.treebanks:
            tuning = _shifts(space, words, material.treebanks[language], reader, seed)
            shifts = yield from within(0.9, 0.9, tuning)
            space = replace(space, shifts={**space.shifts, language: shifts})
        if Step.REALIGNMENT in recipe and any(word.glosses for word in words):
            rotation = yield from within(0.9, 0.9, _realignment(space, words, reader))
            space = replace(space, realignments={**space.realignments, language: rotation})
    return space


def _reduced(
    material: Material, reader: Reader, recipe: Recipe, *, encoder: bool, seed: int
) -> Space:
    """The encoder and the vector files, brought to one dimension."""
    terms = material.glossary.terms
    sample = [
        terms[row].text for row in np.random.default_rng(seed).permutation(len(terms))[:_SAMPLE]
    ]
    tokens = reader.tokens(sample) if encoder else None
    widths = [table.vectors.shape[1] for table in material.tables.values()]
    # A small sample does not show which dimensions can be spared.
    reducible = recipe & {Step.RAUNAK, Step.WHITENING} and len(terms) >= _TERMS_TO_REDUCE
    dimension = DIMENSION if reducible else max([*widths, 0 if tokens is None else tokens.shape[1]])
    fit = _reducer(recipe)
    space = Space(dimension, tokens=None if tokens is None else fit(tokens, dimension))
    if Step.NETWORK in recipe and encoder:
        space = replace(space, network=fit(reader.network(sample), dimension))
    tables = {}
    for language, table in material.tables.items():
        vectors = unit(table.vectors.astype(np.float32))
        vectors = fit(vectors[:_SAMPLE], dimension)(vectors)
        if space.tokens:
            # A file's own words, as the encoder reads them, tell how to turn it.
            read = space.tokens(reader.tokens(table.names[:_SAMPLE]))
            vectors = vectors @ procrustes(vectors[:_SAMPLE], read)
        tables[language] = Lookup(table.names, vectors.astype(np.float16))
    return replace(space, tables=tables)


def _reducer(recipe: Recipe) -> Callable[[Vectors, int], Projection]:
    if Step.RAUNAK in recipe:
        return reduction.raunak
    return reduction.whitening if Step.WHITENING in recipe else reduction.unreduced


def _placed(space: Space, terms: Sequence[Term], reader: Reader) -> Steps[Vectors]:
    vectors = np.empty((len(terms), space.dimension), np.float32)
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        yield Progress(start / len(terms), "Reading the glosses")
        block = slice(start, start + _TERMS_AT_ONCE)
        vectors[block] = space.place(terms[block], reader)
    return vectors


def _shifts(
    space: Space,
    words: Sequence[Word],
    sentences: Sequence[Sequence[str]],
    reader: Reader,
    seed: int,
) -> Steps[Lookup]:
    """How far the treebank moves each of its lemmas. Homonyms move together."""
    centroids = space.senses(words, reader).centroids()
    row_of = {word.spelling: row for row, word in enumerate(words) if centroids[row].any()}
    rows = [[row_of[lemma] for lemma in lemmas if lemma in row_of] for lemmas in sentences]
    shifts = (yield from fine_tune(centroids, rows, seed=seed)) - centroids
    moved = np.flatnonzero(shifts.any(axis=1)).tolist()
    return Lookup([words[row].spelling for row in moved], shifts[moved])


def _realignment(space: Space, words: Sequence[Word], reader: Reader) -> Steps[Vectors]:
    """The rotation of a language's words towards the language that most of their glosses are in."""
    main = Counter(g.language for word in words for g in word.glosses).most_common(1)[0][0]
    glosses: dict[Term, int] = {}
    glossed = [word for word in words if any(g.language == main for g in word.glosses)]
    seeds = [
        (row, glosses.setdefault(term(gloss.text, main), len(glosses)))
        for row, word in enumerate(glossed)
        for gloss in word.glosses
        if gloss.language == main
    ]
    source, target = space.senses(glossed, reader).centroids(), space.place(list(glosses), reader)
    return (yield from align(source, target, np.array(seeds), refinements=_REALIGNMENTS))
