"""Which letters of a form each letter of its source gave.

As in DTLM's precision alignment (Nicolai et al. 2018), letters are first aligned one to one and
insertions are then joined to their neighbours. A run of source letters may give nothing, so the
links are many-to-many in effect.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from core.cognates.alignment import align_cells
from core.forms.kernels import kernel
from core.forms.letters import BASE_MASK, KIND_MASK, Integers, code_of, encode, kind_of

Pair = tuple[str, str]
Chunks = list[str]
"""An alignment: the form's prefix, what each source letter became, and the form's suffix."""

# These scores and the costs below are a judgement.
_SAME, _ACCENTED, _OTHER_KIND = 2.0, 1.7, -3.0
_COGNATE_GAP = 0.8
_LEARNING_ROUNDS = 3
_PRIOR_PAIRS = 3.0


class Costs(NamedTuple):
    """The cost of putting a vowel for a vowel or a consonant for a consonant, and of a gap."""

    replacing: float
    gap: float


STEM_AND_ENDING = Costs(replacing=1.2, gap=2.2)
LETTER_BY_LETTER = Costs(replacing=-0.3, gap=1.2)


def align_inflections(pairs: Sequence[Pair], costs: Costs) -> list[Chunks]:
    """Align each (lemma, form) pair. A suffix costs nothing, and a prefix little."""
    codes, starts = encode([word for pair in pairs for word in pair])
    words = np.split(codes, starts[1:-1])
    return [
        _cut(*pair, _link_stem(words[2 * n], words[2 * n + 1], costs).tolist())
        for n, pair in enumerate(pairs)
    ]


def align_cognates(pairs: Sequence[Pair]) -> list[Chunks]:
    """Align each pair by Needleman-Wunsch, re-estimating the letter scores from the alignments.

    Scores start from letter similarity, and rise to a smoothed pointwise mutual information.
    """
    sources, forms = (Counter("".join(pair[side] for pair in pairs)) for side in (0, 1))
    similarity = {a: {b: _gain(a, b) for b in forms} for a in sources}
    columns = [align_cells(*pair, similarity.__getitem__) for pair in pairs]
    for _ in range(_LEARNING_ROUNDS):
        gains = {letter: dict(row) for letter, row in similarity.items()}
        for (a, b), count in Counter(c for own in columns for c in own if all(c)).items():
            association = log(count / (sources[a] * forms[b] / forms.total() + _PRIOR_PAIRS))
            gains[a][b] = max(gains[a][b], min(_SAME, association + 0.5) + 2 * _COGNATE_GAP)
        columns = [align_cells(*pair, gains.__getitem__) for pair in pairs]
    return [_cut(*pair, _links(own)) for pair, own in zip(pairs, columns, strict=True)]


@lru_cache(maxsize=100_000)
def align_by_similarity(source: str, form: str) -> Chunks:
    """Align one pair, with the scores that `align_cognates` starts from."""
    return _cut(
        source, form, _links(align_cells(source, form, lambda a: {b: _gain(a, b) for b in form}))
    )


@cache
def _gain(a: str, b: str) -> float:
    return _similarity(code_of(a), code_of(b), 0.0) + 2 * _COGNATE_GAP


def _links(columns: Sequence[Pair]) -> list[int]:
    """For each letter of the form, the place of its source letter or -1."""
    links, place = [], 0
    for a, b in columns:
        if b:
            links.append(place if a else -1)
        place += bool(a)
    return links


def _cut(source: str, form: str, links: list[int]) -> Chunks:
    linked = [at for at, link in enumerate(links) if link >= 0]
    if not linked:
        return [""] * (len(source) + 1) + [form]
    chunks = [""] * (len(source) + 2)
    for at, letter in enumerate(form):
        chunks[_owner(form, links, linked, at, len(source)) + 1] += letter
    return chunks


def _owner(form: str, links: list[int], linked: list[int], at: int, ending: int) -> int:
    """The source position of `form[at]`. An insertion joins the previous link, unless it is of the
    next link's kind (vowel or consonant) and not of the previous one's.
    """
    if links[at] >= 0 or at < linked[0]:
        return links[at]
    if at > linked[-1]:
        return ending
    before = max(place for place in linked if place < at)
    after = min(place for place in linked if place > at)
    kind = kind_of(form[after])
    leads_on = kind != kind_of(form[before]) and all(kind_of(c) == kind for c in form[at:after])
    return links[after if leads_on else before]


@kernel()
def _similarity(a: int, b: int, replacing: float) -> float:
    if a & BASE_MASK == b & BASE_MASK:
        return _SAME if a == b else _ACCENTED
    return -replacing if a & KIND_MASK == b & KIND_MASK else _OTHER_KIND


@kernel()
def _link_stem(lemma: Integers, form: Integers, costs: Costs) -> Integers:
    """Links as in `_links`, from the best alignment of a prefix of each word."""
    best = np.zeros((len(lemma) + 1, len(form) + 1))
    replacing, gap = costs
    top, end = 0.0, (0, 0)
    for i in range(len(lemma) + 1):
        for j in range(len(form) + 1):
            if i == 0 or j == 0:
                best[i, j] = -gap * i - (1.0 + 0.1 * j if j > 0 else 0.0)
            else:
                linked = best[i - 1, j - 1] + _similarity(lemma[i - 1], form[j - 1], replacing)
                best[i, j] = max(linked, best[i - 1, j] - gap, best[i, j - 1] - gap)
            if best[i, j] > top + 1e-9:
                top, end = best[i, j], (i, j)
    links = np.full(len(form), -1)
    i, j = end
    while i > 0 and j > 0:
        if abs(best[i, j] - best[i, j - 1] + gap) < 1e-9:
            j -= 1
        elif abs(best[i, j] - best[i - 1, j] + gap) < 1e-9:
            i -= 1
        else:
            i, j = i - 1, j - 1
            links[j] = i
    return links
