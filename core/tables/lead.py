"""Which series leads a report, and whether that must be asked."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.tables.hierarchy import Hierarchy
from core.tables.labels.context import TableContext
from core.tables.labels.measures import SeriesKey
from core.tables.measure_evidence import LeadCandidate, measure_evidence
from core.tables.samples import adds_up
from core.tables.scoring import Evidence, probabilities, share_in, stems
from core.tables.table import Doubt, Measure, Series

_OPTIONS = 12
_FEW_PARTS = 4
"""Among so few, the file's first is a natural opening, and a report has room for all the others."""
_LIKELY = 0.25


@dataclass(frozen=True)
class LeadChoice:
    """Among the series that are the total of as many breakdowns as any is."""

    context: TableContext
    file: str
    hierarchies: Mapping[int, Hierarchy]
    candidates: Sequence[LeadCandidate]
    weights: Mapping[str, float]
    """By a candidate's id, its weight in an index."""

    @property
    def lead(self) -> Series:
        return self._parts[0].series

    @property
    def lead_key(self) -> SeriesKey:
        return self._parts[0].key

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        if not (reason := self._why_unsure()):
            return ()
        # Each measure is offered before the other parts fill the list.
        likeliest = np.argsort(-self._chances, kind="stable")[: 2 * _OPTIONS // 3]
        measures = [self._parts[0], *(self._ranked(self.measures[n])[0] for n in likeliest)]
        offered = {each.series.id: each.series.subject for each in (*measures, *self._parts)}
        options = tuple(offered.items())[:_OPTIONS]
        return (Doubt("lead", f"{reason} Which series should lead?", self.lead.id, options),)

    @cached_property
    def measures(self) -> list[list[LeadCandidate]]:
        """The parts of each measure. Of an index and its growth, or two frequencies, one stays."""
        if shares := self._distribution:
            return [shares]
        parts = defaultdict(list)
        for each in self.candidates:
            own = (c for at, c in enumerate(each.key.categories) if at not in self.hierarchies)
            parts[each.key.frequency, *own].append(each)
        forms = defaultdict(list)
        for measure in parts.values():
            forms[measure[0].series.subject].append(measure)
        return [min(same, key=lambda measure: _form(measure[0])) for same in forms.values()]

    @cached_property
    def _distribution(self) -> list[LeadCandidate]:
        """Shares that sum to 100 are one measure, if all that is beside them is their base."""
        shares = [each for each in self.candidates if each.series.measure is Measure.PERCENTAGE]
        if self.hierarchies or len(shares) <= _FEW_PARTS or len(self.candidates) > len(shares) + 1:
            return []
        rows, decimals = [each.key.sample for each in shares], shares[0].series.decimals
        return shares if adds_up(np.full(len(rows[0]), 100.0), rows, decimals=decimals) else []

    def evidence(self) -> list[Evidence]:
        firsts = [parts[0] for parts in self.measures]
        return measure_evidence(firsts, self.context.topic, self.file)

    @cached_property
    def _chances(self) -> NDArray[np.float64]:
        return probabilities("measure", self.evidence())

    @cached_property
    def _parts(self) -> list[LeadCandidate]:
        main = main_measure(self._chances)
        return self._ranked(self.measures[self._chances.argmax() if main is None else main])

    def _ranked(self, parts: list[LeadCandidate]) -> list[LeadCandidate]:
        """A possible total, or else the part that the title names, the largest or the first."""
        trees = self.hierarchies.items()

        def merit(each: LeadCandidate) -> tuple[int, bool, float]:
            totals = sum(each.key.categories[at] == tree.possible_top for at, tree in trees)
            return totals, names_part(self.context.topic, each.series), self._size(each)

        return sorted(parts, key=merit, reverse=True)

    def _size(self, each: LeadCandidate) -> float:
        """Zero for an average or an index with no weight, whose largest is no natural opening."""
        one = each.series
        if self._distribution:  # Its brackets are fixed, so the largest of today may be a new one.
            return float(np.nan_to_num(each.key.sample[0]))
        if one.is_sum or one.is_auxiliary or (one.adds_up and one.measure is Measure.PERCENTAGE):
            return float(np.nansum(each.key.sample))
        return self.weights.get(one.id, 0)

    def _why_unsure(self) -> str:
        """A part opens a report only if it is a natural choice that the text can name."""
        best, trees = self._parts[0], self.hierarchies.items()
        own = best.key.categories  # A possible total is told by name, so it is true either way.
        narrowed = [at for at, tree in trees if own[at] not in (tree.top, tree.possible_top)]
        if self.lead.is_votes:
            return ""
        if not narrowed:
            return "No measure stands out." if main_measure(self._chances) is None else ""
        is_named = names_part(self.context.topic, self.lead)
        is_natural = is_named or self._size(best) or len(self._parts) <= _FEW_PARTS
        if is_natural and len(narrowed) == 1 and not self.lead.doubts:
            return ""
        return f"Kinword finds no total for “{best.facets[narrowed[0]].heading}”."


def main_measure(chances: NDArray[np.float64]) -> int | None:
    """The likeliest, or the file's first if it is near. None if that is a guess among very many."""
    if chances.max() < _LIKELY and 2 * chances[0] >= chances.max():
        return 0
    return int(chances.argmax()) if chances.max() >= _LIKELY or len(chances) <= _OPTIONS else None


def names_part(text: str, series: Series) -> bool:
    """Whether it has the first of the part's own words, and at least half of them all."""
    own, said = stems(series.part) - stems(series.breakdown), stems(text)
    first = next((words for word in series.part.split() if (words := stems(word) & own)), own)
    return first <= said and share_in(own, said) >= 0.5


def _form(each: LeadCandidate) -> tuple[object, ...]:
    """The latest and finest series of a subject is told, and of prices their annual inflation."""
    one = each.series
    is_other_than_inflation = one.is_price and one.measure is not Measure.YEAR_GROWTH
    return bool(one.doubts), -each.key.last - one.frequency.per_year, is_other_than_inflation
