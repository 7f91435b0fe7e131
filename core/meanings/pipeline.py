"""Building the meaning space: the pipeline of Alnajjar (2021, section 4), and Kinword's steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from core.lexicon.entries import Word
from core.meanings.adaptation import adapt, adapted
from core.meanings.baselines.alignment import align_languages, procrustes, realign
from core.meanings.baselines.fine_tuning import Lemmas, treebank_shifts
from core.meanings.baselines.raunak import raunak
from core.meanings.bridges import GlossVocabulary
from core.meanings.recipe import Recipe, Step
from core.meanings.reduction import unreduced, whitening
from core.meanings.senses import Term
from core.meanings.smoothing import NETWORK_COLUMNS, SMOOTHED_DIMENSION, TOKEN_COLUMNS, smoothed
from core.meanings.space import GlossEncoder, Space, term_name
from core.progress import Progress, Steps, within
from core.text.vectors import NamedVectors, Vectors, unit

# These three are judgements. The paper's dimension is 100.
DIMENSION = 128
FEWEST_TERMS_TO_REDUCE = 2_000
_SAMPLE_SIZE = 30_000

_TERMS_AT_ONCE = 10_000
_REFINEMENTS = 20  # Alnajjar (2021, section 4).


@dataclass(frozen=True, eq=False)
class SpaceSources:
    """By language: words, vector files, and treebanks as sentences of lemmas."""

    glossary: GlossVocabulary
    words: Mapping[str, Sequence[Word]]
    tables: Mapping[str, NamedVectors] = field(default_factory=dict)
    treebanks: Mapping[str, Lemmas] = field(default_factory=dict)


def build_space(
    sources: SpaceSources,
    encoder: GlossEncoder,
    recipe: Recipe,
    *,
    has_encoder: bool = True,
    seed: int = 0,
) -> Steps[Space]:
    """Unless it `has_encoder`, the vector files are all there is, and they are always aligned."""
    yield Progress(0.0, "Reading the glosses")
    terms, pairs = sources.glossary.terms, sources.glossary.pairs
    space = _reduced(sources, encoder, recipe, has_encoder=has_encoder, seed=seed)
    vectors = yield from within(0.1, 0.35, _embedded(space, terms, encoder))
    pairs = pairs[np.isin(pairs, np.flatnonzero(vectors.any(axis=1))).all(axis=1)]
    if Step.ALIGNMENT in recipe or not has_encoder:
        languages = [one.language for one in terms]
        refinements = _REFINEMENTS if Step.REFINEMENT in recipe else 0
        aligning = align_languages(vectors, languages, pairs, refinements=refinements)
        space = replace(space, rotations=(yield from within(0.35, 0.4, aligning)))
        vectors = yield from within(0.4, 0.45, _embedded(space, terms, encoder))
    if Step.ADAPTATION in recipe and len(pairs):
        corrections = yield from within(0.45, 0.85, adapt(terms, vectors, pairs, seed=seed))
        space = replace(space, corrections=corrections)
        vectors = adapted(terms, vectors, corrections)
    if Step.SMOOTHING in recipe and terms:
        yield Progress(0.85, "Comparing related glosses")
        is_left = ~vectors.any(axis=1) | np.isin(np.arange(len(terms)), pairs)
        moved = smoothed(terms, vectors, chain(*sources.words.values()))
        vectors = np.where(is_left[:, None], vectors, moved)
    known = NamedVectors([term_name(one) for one in terms], vectors.astype(np.float16))
    space = replace(space, known=known, senses_apart=Step.SENSES in recipe)
    for language, words in sources.words.items():
        if Step.FINE_TUNING in recipe and language in sources.treebanks:
            tuning = treebank_shifts(space, words, sources.treebanks[language], encoder, seed)
            shifts = yield from within(0.9, 0.9, tuning)
            space = replace(space, shifts={**space.shifts, language: shifts})
        if Step.REALIGNMENT in recipe and any(word.glosses for word in words):
            rotation = yield from within(0.9, 0.9, realign(space, words, encoder))
            space = replace(space, realignments={**space.realignments, language: rotation})
    return space


def _reduced(
    sources: SpaceSources, encoder: GlossEncoder, recipe: Recipe, *, has_encoder: bool, seed: int
) -> Space:
    """The encoder and the vector files, brought to one dimension."""
    terms = sources.glossary.terms
    rows = np.random.default_rng(seed).permutation(len(terms))[:_SAMPLE_SIZE]
    sample = [terms[row].text for row in rows]
    tokens = encoder.tokens(sample) if has_encoder else None
    widths = [table.vectors.shape[1] for table in sources.tables.values()]
    # A small sample does not show which dimensions can be spared.
    reducible = recipe & {Step.RAUNAK, Step.WHITENING} and len(terms) >= FEWEST_TERMS_TO_REDUCE
    reduced = SMOOTHED_DIMENSION if Step.SMOOTHING in recipe else DIMENSION
    dimension = reduced if reducible else max([*widths, 0 if tokens is None else tokens.shape[1]])
    fit = raunak if Step.RAUNAK in recipe else whitening if Step.WHITENING in recipe else unreduced
    space = Space(dimension, tokens=None if tokens is None else fit(tokens, dimension))
    if Step.NETWORK in recipe and has_encoder:
        space = replace(space, network=fit(encoder.network(sample), dimension))
    if reducible and Step.SMOOTHING in recipe and space.tokens and space.network:
        network = space.network.placed(NETWORK_COLUMNS, dimension)
        space = Space(dimension, space.tokens.placed(TOKEN_COLUMNS, dimension), network)
    tables = {}
    for language, table in sources.tables.items():
        vectors = unit(table.vectors.astype(np.float32))
        vectors = fit(vectors[:_SAMPLE_SIZE], dimension)(vectors)
        if space.tokens:
            # Rotate the file into the encoder's space, with its own words as the seed pairs.
            read = space.tokens(encoder.tokens(table.names[:_SAMPLE_SIZE]))
            vectors = vectors @ procrustes(vectors[:_SAMPLE_SIZE], read)
        tables[language] = NamedVectors(table.names, vectors.astype(np.float16))
    return replace(space, tables=tables)


def _embedded(space: Space, terms: Sequence[Term], encoder: GlossEncoder) -> Steps[Vectors]:
    vectors = np.empty((len(terms), space.dimension), np.float32)
    for start in range(0, len(terms), _TERMS_AT_ONCE):
        yield Progress(start / len(terms), "Reading the glosses")
        block = slice(start, start + _TERMS_AT_ONCE)
        vectors[block] = space.embed(terms[block], encoder)
    return vectors
