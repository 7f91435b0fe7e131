"""Kendall's tau, perfect match ratio and positional accuracy (thesis, section 6.3.3)."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

from core.ordering.archive import Paragraph
from core.progress import Progress, Steps


@dataclass(frozen=True, slots=True)
class Accuracy:
    """`pmr` is the share of paragraphs wholly right, and `pacc` of sentences rightly placed."""

    tau: float
    pmr: float
    pacc: float


def kendall_tau(order: Sequence[int]) -> float:
    """1 if `order` rises throughout, and -1 if it falls throughout."""
    return fmean(1 if first < second else -1 for first, second in combinations(order, 2))


def accuracy(orders: Sequence[Sequence[int]]) -> Accuracy:
    """Each order lists its sentences' true positions."""
    placed = [[place == truth for place, truth in enumerate(order)] for order in orders]
    pacc = sum(map(sum, placed)) / sum(map(len, placed))
    return Accuracy(tau=fmean(map(kendall_tau, orders)), pmr=fmean(map(all, placed)), pacc=pacc)


def restored_orders(
    order: Callable[[Sequence[str]], list[int]], paragraphs: Sequence[Paragraph]
) -> Steps[list[list[int]]]:
    """Shuffle each paragraph and have it ordered. The results list true positions."""
    generator, orders = random.Random(0), []
    for number, paragraph in enumerate(paragraphs):
        shuffled = generator.sample(range(len(paragraph)), len(paragraph))
        orders.append([shuffled[row] for row in order([paragraph[place] for place in shuffled])])
        yield Progress(number / len(paragraphs), "Testing on held-out paragraphs")
    return orders
