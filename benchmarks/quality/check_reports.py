"""Check the text of every area's report, from every planner, against the source file.

    python -m benchmarks.quality.check_reports [--table FILE] [--periods 24] [--planners NAMES]

The checker takes only the names of series and areas from Kinword. It reads the Eurostat TSV file
itself, parses each sentence, and recomputes its numbers, ranks and direction words.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.checker.reader import Checker
from benchmarks.quality.checker.source import Source
from core.errors import KinwordError
from core.io.files import File
from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.formats import ReportFormat, render
from core.ordering.orderer import Orderer
from core.tables.reading import read_table
from core.tables.table import Table
from core.text.encoders import ORDERING_ENCODER
from db.store import Store
from kinword.console import get_encoder
from kinword.home import data_folder
from kinword.news.reports import PLANNERS, outline_of, plan_and_write, planner_named


@dataclass
class Tally:
    reports: int = 0
    sentences: int = 0
    claims: int = 0
    errors: list[str] = field(default_factory=list)


def thesis_table() -> Path:
    return data_folder() / "eurostat-2021" / "cphi.gz"


def shipped_orderer(name: str | None = None) -> Orderer:
    from kinword.ordering.models import load_orderer, orderer_names

    with tempfile.TemporaryDirectory() as home:
        store = Store.open(Path(home))
        get_encoder(ORDERING_ENCODER)
        orderer = load_orderer(store, name or orderer_names(store)[0])
        store.close()
    return orderer


def checker_for(path: Path, table: Table) -> Checker:
    subjects = {series.id: series.subject for series in table.series if not series.is_variant}
    # Of two aggregates with one name, a report cites the first.
    areas = {area.name: area.code for area in reversed(table.areas)}
    return Checker(Source.read(path, subjects), areas)


def check(path: Path, planners: Sequence[Planner], *, periods: int) -> dict[str, Tally]:
    table = read_table(File.read(path)).table
    checker = checker_for(path, table)
    tallies = {planner.name: Tally() for planner in planners}
    countries = [area for area in table.areas if not area.is_aggregate]
    for period in table.periods[-periods:]:
        for area in countries:
            try:
                outline = outline_of(table, Brief(area.code, period))
            except KinwordError:
                continue
            for planner in planners:
                report = json.loads(
                    render(plan_and_write(outline, planner).report, ReportFormat.JSON)
                )
                tally, claims_before = tallies[planner.name], checker.claims
                tally.errors += [f"{area.code} {period}: {e}" for e in checker.errors(report)]
                tally.reports += 1
                tally.sentences += 1 + sum(map(len, report["paragraphs"]))
                tally.claims += checker.claims - claims_before
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", type=Path, default=thesis_table())
    parser.add_argument("--periods", type=int, default=24)
    parser.add_argument("--planners", default=",".join(PLANNERS))
    options = parser.parse_args()
    names = options.planners.split(",")
    orderer = shipped_orderer() if "neural" in names else None
    planners = [planner_named(name, orderer) for name in names]
    tallies = check(options.table, planners, periods=options.periods)
    print_header("Planner", "Reports", "Sentences and headlines", "Claims", "Errors")
    for name, t in tallies.items():
        print_row(name, f"{t.reports:,}", f"{t.sentences:,}", f"{t.claims:,}", f"{len(t.errors):,}")
    if errors := [error for tally in tallies.values() for error in tally.errors]:
        sys.exit("\n".join(errors[:40]))


if __name__ == "__main__":
    main()
