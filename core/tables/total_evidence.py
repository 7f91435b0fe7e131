"""What speaks for a category being its breakdown's total. Little of it needs a word list."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from core.tables.cube import Category
from core.tables.labels.facets import Facet, age_range, divisions
from core.tables.samples import Sample, is_sum_of_a_run, is_weighted_mean
from core.tables.scoring import Evidence, share_in, stems

_TOTAL_CODE = re.compile(r"[A-Z]{0,4}0+|99+[A-Z]?|[-_]|_?T|S+|\w*TOT\w*|ALL|tot")
_CODE_RANGE = re.compile(r"\d+(?:[-+]\d+[a-z]?)?")
RESIDUAL = re.compile(
    r"^\W*(?:others?|unspecified|unknown|missing|not (?:stated|known)|övrig|andre|annet|øvrige|muu"
    r"|uoppgitt|okänd|tuntematon|sonstige|autres?|otr[oa]s)",
    re.IGNORECASE,
)
"""A category for whatever the others leave."""
_EXCLUDING = re.compile(r"\b(?:excl\w*|less|without|ekskl|exkl|ohne|hors)\b", re.IGNORECASE)
_MOST_MARKED = 6


@dataclass(frozen=True)
class BreakdownCategories:
    """The categories of a dimension that divides a measure into parts, in the file's order."""

    title: str
    facets: Mapping[Category, Facet]
    parents: Mapping[Category, Category]
    figures: Mapping[Category, Sample]
    """A sample for most categories, with the other dimensions held constant."""

    @property
    def stated_total(self) -> Category | None:
        """It is declared or labelled only as the total, or has all others under it or its ages."""
        roots = [category for category in self.facets if category not in self.parents]
        labelled = (category for category, facet in self.facets.items() if facet.is_total)
        ages = [category for category in self._covering if age_range(self.facets[category])]
        return next(chain(labelled, roots if len(roots) == 1 else ages), None)

    def evidence(self) -> dict[Category, Evidence]:
        """For the few categories that stand out in any way, so that long lists cost little."""
        last, sizes = len(self._categories) - 1, np.nansum(self._rows, axis=1)
        marked = [n for n, facet in enumerate(self.facets.values()) if facet.says_total]
        coded = [n for n, c in enumerate(self._categories) if _has_total_code(c)]
        widest = map(self._categories.index, self._covering)
        numbers = 0, last, int(sizes.argmax()), *widest, *(marked + coded)[:_MOST_MARKED]
        return {
            self._categories[n]: {"bias": 1, **self._of_place(n), **self._of_label(n)}
            | self._of_figures(n)
            for n in dict.fromkeys(numbers)
        }

    def _of_place(self, number: int) -> dict[str, float]:
        category, count = self._categories[number], len(self._categories)
        return {
            "first": number == 0,
            "last": number == count - 1,
            "total_code": _has_total_code(category),
            "has_parent": category in self.parents,
            "widest_range": category in self._covering,
        }

    def _of_label(self, number: int) -> dict[str, float]:
        facet = self.facets[self._categories[number]]
        words, marked = stems(facet.text), sum(f.says_total for f in self.facets.values())
        others = [stems(f.text) for f in self.facets.values() if f is not facet]
        named = stems(f"{self.title} {facet.heading}")
        as_named = sum(share_in(other, named) >= share_in(words, named) for other in others)
        return {
            "says_total": facet.says_total and 1 / marked,
            "says_total_at_an_end": facet.says_total and number in (0, len(others)),
            "repeats_title": share_in(words, named) / (1 + as_named),
            "leaves_out": bool(RESIDUAL.search(facet.text) or _EXCLUDING.search(facet.text)),
        }

    def _of_figures(self, number: int) -> dict[str, float]:
        is_known = np.nan_to_num(self._rows[number]) != 0
        own, others = self._rows[number, is_known], np.delete(self._rows, number, 0)[:, is_known]
        if not np.isfinite(others).any():
            return {}
        low, high = np.fmin.reduce(others), np.fmax.reduce(others)
        is_largest = bool((own > np.nan_to_num(high)).all())
        # Parts sum to a total once for each level. Rates and indices are each about its size.
        levels = np.nansum(others, axis=0) / own
        is_spread = is_largest and len(others) > 1 and (levels < 0.7 * len(others)).all()
        is_exact = np.abs(levels - levels.round()) < (0.005 if len(own) > 1 else 1e-4)
        is_sum = bool(is_spread and is_exact.mean() >= 0.9 and levels.min() > 0.5)
        is_between = (low < own) & (own < high)
        may_be_mean = bool(np.isfinite(others).all() and is_between.mean() > 0.8)
        return {
            "largest": is_largest,
            "sum_of_others": is_sum,
            "near_sum": bool(is_spread and ((levels > 0.98) & (levels < 1.25)).all()),
            "sum_of_next": is_largest and (is_sum or is_sum_of_a_run(own, others[number:])),
            "between": float(is_between.mean()),
            "weighted_mean": may_be_mean and is_weighted_mean(own, others),
            "smallest": float((own < low).mean()),
            "small": float((np.abs(own) < high / 3).mean()),
        }

    @cached_property
    def _covering(self) -> list[Category]:
        """Those whose range holds all the others, where most categories have one."""
        spans = {c: (min(ends), max(ends)) for c, f in self.facets.items() if (ends := _ends(f))}
        if 2 * len(spans) <= len(self.facets):
            return []
        widest = min(map(min, spans.values())), max(map(max, spans.values()))
        return [category for category, span in spans.items() if span == widest][:1]

    @cached_property
    def _categories(self) -> list[Category]:
        return list(self.facets)

    @cached_property
    def _rows(self) -> Sample:
        missing = np.full_like(next(iter(self.figures.values())), np.nan)
        return np.array([self.figures.get(category, missing) for category in self.facets])


def _has_total_code(category: Category) -> bool:
    """A zero is none where it is an age or a size."""
    return bool(_TOTAL_CODE.fullmatch(category.code)) and not category.text[:1].isdigit()


def _ends(facet: Facet) -> Sequence[float]:
    """The ends of a range of ages, industries or codes: `01-99` covers `05`, and `1+2` both."""
    ends = re.findall(r"\d+", facet.code) if _CODE_RANGE.fullmatch(facet.code) else []
    return age_range(facet) or divisions(facet) or [float(end) for end in ends]
