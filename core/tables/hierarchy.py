"""A breakdown's hierarchy, and which of its categories is the total."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.tables.cube import Category, Dimension
from core.tables.scoring import probabilities
from core.tables.total_evidence import BreakdownCategories

_CODE = re.compile(r"[A-Z-]*\d[\dA-Z.]*|[A-Z]")
SURE = 0.7
"""The probability from which a category is taken for the total, or a breakdown to have none."""


@dataclass(frozen=True, slots=True)
class Hierarchy:
    top: Category | None
    """The category that covers all others, if there is one."""
    parents: Mapping[Category, Category]
    possible_top: Category | None = None
    """The likeliest total, where the evidence neither shows one nor rules it out."""


def find_hierarchy(breakdown: BreakdownCategories) -> Hierarchy:
    facets, parents, top = breakdown.facets, breakdown.parents, breakdown.stated_total
    if top is None:
        evidence = breakdown.evidence()
        *of_each, of_none = probabilities("total", [*evidence.values(), {}])
        best, top = max(zip(of_each, evidence, strict=True), key=lambda pair: pair[0])
        if best < SURE:
            return Hierarchy(None, parents, top if of_none < SURE else None)
    return Hierarchy(top, {c: parents.get(c, top) for c in facets if c != top})


def parents_of(dimension: Dimension, categories: Sequence[Category]) -> dict[Category, Category]:
    """As the file declares them, or else by their codes."""
    by_code = {category.code: category for category in categories}
    return {
        by_code[child]: by_code[parent]
        for child, parent in dimension.parents.items()
        if child in by_code and parent in by_code and child != parent
    } or _nested_codes(categories)


def _nested_codes(categories: Sequence[Category]) -> dict[Category, Category]:
    """In a classification, `01.1` is a part of `01`. In a plain numbering, 11 is no part of 1."""
    starts = {category: category.code.partition(" ")[0] for category in categories}
    coded = {code: category for category, code in starts.items() if _CODE.fullmatch(code)}
    children: dict[str, list[str]] = defaultdict(list)
    for code in coded:
        shorter = (code[:end] for end in range(len(code) - 1, 0, -1))
        if parent := next((start for start in shorter if start in coded), None):
            children[parent].append(code)
    numbers = (code for code in coded if code in children or not (code.isalpha() or code == "0"))
    if all(code.isdigit() and (code[0] != "0" or code == "0") for code in numbers):
        return {}
    return {coded[child]: coded[parent] for parent, codes in children.items() for child in codes}
