"""How the planners' reports differ: `python -m benchmarks.quality.planners [--split dev|test]`.

By default they are on every country of the thesis's price table, for its last three months.
`--split` takes up to five stories from each of those `agency-tables`, and `--tables` from
each table in a folder.
"""

import argparse
import random
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import fmean

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.blind_pairs import outlines
from benchmarks.quality.check_reports import answered, shipped_orderer, thesis_table
from benchmarks.quality.stories import tables_in
from core.errors import KinwordError
from core.news.brief import Brief
from core.news.planners.outline import Outline
from core.news.planners.pool import tells
from kinword.news.reports import PLANNERS, PlannedReport, outline_of, plan_and_write, planner_named

_PHRASE_WORDS, _PERIODS, _STORIES = 4, 3, 5
_BASELINES = ("trivial", "heuristic")


def measures(planned: PlannedReport, others: dict[str, PlannedReport]) -> dict[str, float]:
    """The same facts may be worded otherwise in another paragraph, so both are compared."""
    report, facts = planned.report, [choice.fact for choice in planned.plan.choices.values()]
    found = {"Sentences": float(len(list(report.sentences))), "Paragraphs": len(report.prose)}
    for name in _BASELINES:
        texts = {sentence.text for sentence in others[name].report.sentences}
        told = [choice.fact for choice in others[name].plan.choices.values()]
        found[f"Sentences also in {name.upper()}, %"] = 100 * fmean(
            sentence.text in texts for sentence in report.sentences
        )
        found[f"Facts also in {name.upper()}, %"] = 100 * fmean(
            any(tells(each, fact) for each in told) for fact in facts
        )
    return found | {
        "Headline as HEURISTIC's, %": 100
        * (report.headline == others["heuristic"].report.headline),
        "Repeated phrases, %": 100 * _repeated_phrases(planned),
    }


def _repeated_phrases(planned: PlannedReport) -> float:
    """The share of four-word runs that occurred earlier in the report."""
    words = re.findall(r"[\w.%-]*\w%?", " ".join(s.text for s in planned.report.sentences).lower())
    runs = [tuple(words[n : n + _PHRASE_WORDS]) for n in range(len(words) - _PHRASE_WORDS + 1)]
    return 1 - len(set(runs)) / len(runs)


def _outlines(split: str | None, folder: Path | None) -> Iterator[Outline]:
    if split or folder:
        for path in tables_in(folder, split or ""):
            with suppress(KinwordError):
                yield from islice(outlines(path, random.Random(0)), _STORIES)
        return
    table = answered(thesis_table())
    for period in table.periods[-_PERIODS:]:
        countries = (area for area in table.areas if not area.is_aggregate)
        yield from (outline_of(table, Brief(area.code, period)) for area in countries)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"))
    parser.add_argument("--tables", type=Path)
    parser.add_argument("--planners", default=",".join(PLANNERS))
    options = parser.parse_args()
    names = dict.fromkeys([*_BASELINES, *options.planners.split(",")])
    orderer = shipped_orderer() if "thesis" in names else None
    stories = [
        {name: plan_and_write(outline, planner_named(name, orderer)) for name in names}
        for outline in _outlines(options.split, options.tables)
    ]
    rows = {name: [measures(story[name], story) for story in stories] for name in names}
    columns = list(rows["trivial"][0])
    print(f"Means of {len(stories)} reports.\n")
    print_header("Planner", *columns)
    for name, found in rows.items():
        print_row(name.upper(), *(f"{fmean(each[c] for each in found):.1f}" for c in columns))


if __name__ == "__main__":
    main()
