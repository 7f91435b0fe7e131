"""Which letters of a form each letter of its source gave.

As in DTLM's precision alignment (Nicolai et al. 2018), letters are first aligned one to one and
insertions are then joined to their neighbours. A run of source letters may give nothing, so the
links are many-to-many in effect.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from core.forms.letters import Integers, base_of, kind_of

Pair = tuple[str, str]
Chunks = list[str]
"""A form cut into its prefix, what each source letter became, and its ending."""

_SAME, _ACCENTED, _OTHER_KIND = 2.0, 1.7, -3.0
_LEARNING_ROUNDS = 3
_PRIOR_PAIRS = 3.0


class Costs(NamedTuple):
    """`replacing` is for another letter of the same kind. With `affixes`, word edges are cheap."""

    replacing: float
    gap: float
    affixes: bool


STEM_AND_ENDING = Costs(replacing=1.2, gap=2.2, affixes=True)
LETTER_BY_LETTER = Costs(replacing=-0.3, gap=1.2, affixes=True)
COGNATES = Costs(replacing=0.0, gap=0.8, affixes=False)


@dataclass(frozen=True, eq=False)
class _Scores:
    numbers: dict[str, int]
    table: NDArray[np.float64]

    def links(self, pair: Pair, costs: Costs) -> list[int]:
        source, form = (np.array([self.numbers[c] for c in word], np.int64) for word in pair)
        links: list[int] = _link(source, form, self.table, costs).tolist()
        return links


def align(pairs: Sequence[Pair], costs: Costs, *, learn: bool = False) -> list[Chunks]:
    """Cut each form by its source. With `learn`, letters' correspondences are learned first."""
    scores = prior = _likeness(pairs, costs)
    for _ in range(_LEARNING_ROUNDS if learn else 0):
        scores = _correspondences(pairs, [scores.links(pair, costs) for pair in pairs], prior)
    return [_cut(*pair, scores.links(pair, costs)) for pair in pairs]


def _likeness(pairs: Sequence[Pair], costs: Costs) -> _Scores:
    alphabet = sorted({letter for source, form in pairs for letter in source + form})
    kinds, bases = np.array([kind_of(c) for c in alphabet]), np.array([*map(base_of, alphabet)])
    table = np.where(kinds[:, None] == kinds, -costs.replacing, _OTHER_KIND)
    table[bases[:, None] == bases] = _ACCENTED
    np.fill_diagonal(table, _SAME)
    return _Scores({letter: number for number, letter in enumerate(alphabet)}, table)


def _correspondences(pairs: Sequence[Pair], links: Sequence[list[int]], prior: _Scores) -> _Scores:
    """Raise the score of letters that are linked more often than chance would have it."""
    linked = Counter(
        (source[at], letter)
        for (source, form), places in zip(pairs, links, strict=True)
        for letter, at in zip(form, places, strict=True)
        if at >= 0
    )
    sources = Counter("".join(source for source, _ in pairs))
    forms = Counter("".join(form for _, form in pairs))
    table = prior.table.copy()
    for (a, b), count in linked.items():
        by_chance = sources[a] * forms[b] / forms.total()
        cell = prior.numbers[a], prior.numbers[b]
        table[cell] = max(table[cell], min(_SAME, log(count / (by_chance + _PRIOR_PAIRS)) + 0.5))
    return _Scores(prior.numbers, table)


def _cut(source: str, form: str, links: list[int]) -> Chunks:
    linked = [at for at, link in enumerate(links) if link >= 0]
    if not linked:
        return [""] * (len(source) + 1) + [form]
    chunks = [""] * (len(source) + 2)
    for at, letter in enumerate(form):
        chunks[_owner(form, links, linked, at, len(source)) + 1] += letter
    return chunks


def _owner(form: str, links: list[int], linked: list[int], at: int, ending: int) -> int:
    """An inserted letter joins the link before it, unless it is more like the one after it."""
    if links[at] >= 0 or at < linked[0]:
        return links[at]
    if at > linked[-1]:
        return ending
    before = max(place for place in linked if place < at)
    after = min(place for place in linked if place > at)
    kind = kind_of(form[after])
    leads_on = kind != kind_of(form[before]) and all(kind_of(c) == kind for c in form[at:after])
    return links[after if leads_on else before]


@njit(nogil=True, cache=True)
def _link(source: Integers, form: Integers, table: NDArray[np.float64], costs: Costs) -> Integers:
    """For each letter of the form, its source letter or -1: Needleman-Wunsch with cheap affixes."""
    best = np.zeros((len(source) + 1, len(form) + 1))
    top, end = -np.inf, (0, 0)
    for i in range(len(source) + 1):
        for j in range(len(form) + 1):
            if i == 0 or j == 0:
                prefix = 1.0 + 0.1 * j if costs.affixes and j > 0 else costs.gap * j
                best[i, j] = -costs.gap * i - prefix
            else:
                linked = best[i - 1, j - 1] + table[source[i - 1], form[j - 1]]
                best[i, j] = max(linked, best[i - 1, j] - costs.gap, best[i, j - 1] - costs.gap)
            rest = len(source) - i + len(form) - j
            score = best[i, j] - (0.0 if costs.affixes else costs.gap * rest)
            if score > top + 1e-9:
                top, end = score, (i, j)
    links = np.full(len(form), -1)
    i, j = end
    while i > 0 and j > 0:
        if abs(best[i, j] - best[i, j - 1] + costs.gap) < 1e-9:
            j -= 1
        elif abs(best[i, j] - best[i - 1, j] + costs.gap) < 1e-9:
            i -= 1
        else:
            i, j = i - 1, j - 1
            links[j] = i
    return links
