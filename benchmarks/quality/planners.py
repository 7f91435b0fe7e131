"""Compare the planners over every country of the thesis's price table.

python -m benchmarks.quality.planners [--periods 3]
"""

import argparse
import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.check_reports import shipped_orderer, thesis_table
from core.io.files import File
from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.tables.reading import read_table
from kinword.news.reports import PlannedReport, outline_of, plan_and_write, planner_named

_MODELS = ("linker", "scnn")
_PHRASE_WORDS = 4


def planners() -> Iterator[tuple[str, Planner]]:
    yield "TRIVIAL", planner_named("trivial")
    yield "HEURISTIC", planner_named("heuristic")
    for model in _MODELS:
        orderer = shipped_orderer(model)
        yield f"THESIS, {model}", planner_named("thesis", orderer)
        yield f"THESIS, {model}, core set only", planner_named("thesis", orderer, core_only=True)


def measures(planned: PlannedReport, trivial: PlannedReport) -> dict[str, float]:
    choices, scope = planned.choices, planned.plan.outline.scope
    sentences = [choices[sentence.facts[0]].fact.figure for sentence in planned.report.sentences]
    steps = [
        (a.fact.figure, b.fact.figure)
        for each in planned.plan.paragraphs
        for a, b in pairwise(each)
    ]
    return {
        "Sentences on the focus, %": 100 * fmean(f.row == scope.focus for f in sentences),
        "Changes of area": sum(a.row != b.row for a, b in steps),
        "Changes of series": sum(a.indicator is not b.indicator for a, b in steps),
        "Figures stated twice": _stated_twice(planned),
        "Repeated phrases, %": 100 * _repeated_phrases(planned),
        "Facts on the latest period, %": 100
        * fmean(choice.fact.figure.period == scope.period for choice in choices.values()),
        "Facts shared with TRIVIAL, %": 100 * fmean(key in trivial.choices for key in choices),
        "Facts": len(choices),
    }


def _stated_twice(planned: PlannedReport) -> int:
    """Facts about one figure state it once. A change or comparison states a second figure."""
    facts = [choice.fact for choice in planned.choices.values()]
    stated = [*{fact.figure for fact in facts}, *(fact.other for fact in facts if fact.other)]
    return len(stated) - len(set(stated))


def _repeated_phrases(planned: PlannedReport) -> float:
    """The share of four-word runs that occurred earlier in the report."""
    words = re.findall(r"[\w.%-]*\w%?", " ".join(s.text for s in planned.report.sentences).lower())
    runs = [tuple(words[n : n + _PHRASE_WORDS]) for n in range(len(words) - _PHRASE_WORDS + 1)]
    return 1 - len(set(runs)) / len(runs)


def print_means(rows: dict[str, list[dict[str, float]]]) -> None:
    columns = list(next(iter(rows.values()))[0])
    print_header("Planner", *columns)
    for name, reports in rows.items():
        means = (f"{fmean(report[column] for report in reports):.1f}" for column in columns)
        print_row(name, *means)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--periods", type=int, default=3)
    table = read_table(File.read(thesis_table())).table
    outlines = [
        outline_of(table, Brief(area.code, period))
        for period in table.periods[-parser.parse_args().periods :]
        for area in table.areas
        if not area.is_aggregate
    ]
    trivial = [plan_and_write(outline, planner_named("trivial")) for outline in outlines]
    rows = {
        name: [measures(plan_and_write(base.plan.outline, planner), base) for base in trivial]
        for name, planner in planners()
    }
    print(f"Means of {len(outlines)} reports.\n")
    print_means(rows)


if __name__ == "__main__":
    main()
