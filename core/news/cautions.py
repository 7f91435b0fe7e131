"""Why a local version's headline should be checked. Nobody reads each of 300 before they go out."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Fact, VoteResult
from core.news.facts.indicators import MIN_COUNT, Figure, as_published
from core.news.planners.plan import Plan
from core.news.wording.language import Phrasebook
from core.tables.flags import Flag

_DOUBTFUL = ~(Flag.REVISED | Flag.CONFIDENTIAL)
_JUMP = 6
"""A change is suspect this many interquartile ranges from the median of changes. A judgement."""
_MIN_SAMPLE = 8
_OWN_PERIODS = 60
_CLOSE_RESULT = 0.5
"""In percentage points."""


def cautions(plan: Plan, language: Phrasebook) -> list[str]:
    """A sentence for each reason. None if nothing is known against the headline."""
    scope, nucleus = plan.outline.scope, plan.paragraphs[0][0].fact
    lead = nucleus.figure
    reasons = [str(flag.name).lower() for flag in lead.flags & _DOUBTFUL]
    if lead.indicator.table.lead and not scope.lead and not plan.outline.brief.themes:
        reasons.append("other_series")
    if lead.period < scope.asked and lead.period.frequency is scope.asked.frequency:
        reasons.append("lagging")
    slots = {
        "period": language.period(lead.period),
        "count": MIN_COUNT,
        "points": language.say("numbers.points", number=language.number(_CLOSE_RESULT, 1)),
    }
    keys = (*reasons, *_from_the_figures(nucleus))
    return [language.say(f"cautions.{key}", **slots) + "." for key in keys]


def _from_the_figures(nucleus: Fact) -> Iterator[str]:
    lead = nucleus.figure
    level = lead.sources[-1]
    if level.value == 0 and not level.indicator.basis:
        yield "zero"
    elif any(figure.is_tiny for figure in _counts_behind(level)):
        yield "tiny"
    elif _is_jump(lead):
        yield "jump"
    if level.column and not level.indicator.basis:
        before = level.indicator.values[:, level.column - 1]
        if np.isnan(before[level.row]):
            yield "no_change"
    if isinstance(result := nucleus.detail, VoteResult):
        rivals = (f for f in result.rests_on if f.period == lead.period and f != lead)
        if any(lead.value - rival.value < _CLOSE_RESULT for rival in rivals):
            yield "close"


def _counts_behind(level: Figure) -> Iterator[Figure]:
    """The figure, the one before it, and the count of which it is the rate."""
    yield from (level, level.at(max(0, level.column - 1)))
    table, own = level.indicator.table, level.indicator.series.id
    counts = (as_published(table, series) for series in table.series if series.rate == own)
    yield from filter(None, (count.figure(level.row, level.period) for count in counts))


def _is_jump(lead: Figure) -> bool:
    """Whether its change is far out among all areas' and its own past, as far as there are any."""
    values = lead.indicator.values[:, : lead.column + 1][:, -_OWN_PERIODS:]
    changes = values if lead.indicator.is_growth else np.diff(values)
    if not changes.size or np.isnan(own := changes[lead.row, -1]):
        return False
    samples = [changes[lead.row, :-1]]
    samples += [changes[:, -1]] if lead.indicator.compares_across_areas else []
    known = [sample[~np.isnan(sample)] for sample in samples]
    verdicts = [_is_far(own, each, lead) for each in known if len(each) >= _MIN_SAMPLE]
    return bool(verdicts) and all(verdicts)


def _is_far(change: float, sample: NDArray[np.float64], lead: Figure) -> bool:
    low, median, high = np.percentile(sample, [25, 50, 75])
    return bool(abs(change - median) > _JUMP * max(high - low, 2 * lead.indicator.negligible))
