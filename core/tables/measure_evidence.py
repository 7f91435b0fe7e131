"""What speaks for a measure being the one that its table is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.tables.labels.facets import Facet
from core.tables.labels.measures import SeriesKey
from core.tables.labels.subjects import TOTAL_WORD
from core.tables.labels.topics import AN_AVERAGE, is_headline
from core.tables.labels.units import CURRENCIES
from core.tables.scoring import Evidence, share_in, stems
from core.tables.table import Measure, Series


class LeadCandidate(NamedTuple):
    series: Series
    key: SeriesKey
    facets: list[Facet]

    @property
    def label(self) -> str:
        """The file's words for what is measured, without those for the part."""
        return " ".join(facet.text for facet in self.facets if not facet.is_breakdown)


def measure_evidence(measures: Sequence[LeadCandidate], title: str, file: str) -> list[Evidence]:
    """`measures` are in the file's order, and `file` is its name."""
    words = [stems(each.label) or stems(each.series.subject) for each in measures]
    uses = Counter(word for own in words for word in own)
    # A word of every label says nothing about which of them is meant.
    shared = frozenset(word for word, count in uses.items() if count == len(measures))
    of_title = stems(title)
    of_file = (
        stems(re.split(r"[\W_]by[\W_]|[bB]y[A-Z]|\.\w+$", file)[0]).intersection(uses) - shared
    )
    sizes = defaultdict(list)
    for each in measures:
        sizes[each.series.measure, each.series.unit].append(each.key.typical)
    largest = {unit: max(alike) for unit, alike in sizes.items() if len(alike) > 1}
    has_rates = any(not each.series.is_sum for each in measures)

    def evidence(number: int, each: LeadCandidate) -> Evidence:
        one, own = each.series, words[number]
        labels = (TOTAL_WORD.sub("", facet.text) for facet in each.facets)
        is_largest = largest.get((one.measure, one.unit)) == each.key.typical
        return {
            "early": 1 / (1 + number),
            "within_title": share_in(own, of_title),
            "covers_title": share_in(of_title - shared, own),
            "is_title": own == of_title,
            "in_file_name": share_in(of_file, own),
            "only_in_file_name": share_in(of_file - of_title, own),
            "short_label": 1 / (1 + len(own - shared)),
            "headline": any(is_headline(label, one.measure) for label in labels),
            "says_total": any(f.says_total and not f.is_breakdown for f in each.facets),
            "largest": is_largest and not AN_AVERAGE.search(one.subject),
            "count_among_rates": has_rates and _is_head_count(one),
            "money": one.unit.name in CURRENCIES,
            "share_of_another": " as a share of " in one.subject,
            "change": one.is_change,
            "nominal": one.subject.endswith("at current prices"),
        }

    return [evidence(number, each) for number, each in enumerate(measures)]


def _is_head_count(series: Series) -> bool:
    """Beside other things' rates and averages, it is often only what they are taken over."""
    is_plain = series.measure is Measure.LEVEL and series.unit.name in ("", "people")
    return is_plain and not series.rate and not AN_AVERAGE.search(series.subject)
