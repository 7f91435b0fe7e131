"""Check the text of reports against their tables' cells.

    python -m benchmarks.quality.check_reports [--table FILE] [--periods 24] [--planners NAMES]
    python -m benchmarks.quality.check_reports --formats
    python -m benchmarks.quality.check_reports --split dev|test | --tables FOLDER

The first checks every area of one table, by default the thesis's. `--formats` takes a sample of
areas from the tables of every format, and `--split` from those of `agency-tables`. A table's open
questions are answered as proposed.

The checker parses each sentence, and recomputes its numbers, ranks, direction words and tense. It
is told each series' name, unit and kind. It reads Eurostat's TSV files itself, and takes other
formats' cells from Kinword's readers, which `benchmarks.quality.tables` checks.
"""

import argparse
import gzip
import json
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import numpy as np

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.checker.periods import Calendar
from benchmarks.quality.checker.reader import Checker
from benchmarks.quality.checker.source import Cells, Meaning, Source, eurostat_cells
from benchmarks.quality.stories import tables_in
from benchmarks.quality.tables import statistics_files
from core.errors import KinwordError
from core.io.files import File
from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.formats import ReportFormat, render
from core.ordering.orderer import Orderer
from core.tables.reading import read_table
from core.tables.recipe import proposed_answers
from core.tables.table import Measure, Series, Table
from core.text.encoders import ORDERING_ENCODER
from db.store import Store
from kinword.console import get_encoder
from kinword.home import data_folder
from kinword.news.reports import PLANNERS, outline_of, plan_and_write, planner_named

_KINDS = {
    Measure.INDEX: "index",
    Measure.PERCENTAGE: "rate",
    Measure.YEAR_GROWTH: "year",
    Measure.PERIOD_GROWTH: "period",
}
_SAMPLE_AREAS, _SAMPLE_PERIODS = 12, 3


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
    by_unit: dict[str, list[Series]] = defaultdict(list)
    for series in table.series:
        by_unit[series.frequency.removeprefix("split ")].append(series)
    ranked = [area.code for area in table.areas if not area.is_aggregate]
    read = _cell_reader(path, table)
    sources = {
        unit: Source(Calendar(unit), _meanings(own), cache(partial(read, Calendar(unit))), ranked)
        for unit, own in by_unit.items()
    }
    expected = None if table.expected is None else Fraction(repr(table.expected))
    return Checker(sources, {a.code: a.name for a in table.areas}, table.source, expected)


def _meanings(series: Sequence[Series]) -> dict[str, Meaning]:
    siblings: dict[object, list[str]] = defaultdict(list)
    meanings = {}
    for each in series:
        rest = each.whole or each.eldest or each.subject
        own = siblings[rest, each.breakdown, each.measure, each.unit, each.is_votes]
        if each.is_votes or not each.is_variant:
            own.append(each.id)
        told = ("is_sum", "part", "whole", "adds_up", "weight", "statistic", "terms")
        meanings[each.id] = Meaning(
            each.id,
            each.subject,
            _KINDS.get(each.measure, "level"),
            each.unit.name,
            each.unit.scale,
            siblings=own,
            is_votes=each.is_votes and bool(each.part),
            **{name: getattr(each, name) for name in told},
        )
    return meanings


def _cell_reader(path: Path, table: Table) -> Callable[[Calendar, str], Cells]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    if b"geo\\" not in data[:200].partition(b"\t")[0] or not table.source.startswith("Eurostat"):
        return partial(_cells_as_read, table)
    lines = defaultdict(list)
    header, *rows = data.decode().splitlines()
    for row in rows:
        lines[row.partition("\t")[0].rpartition(",")[0]].append(row)

    def afresh(calendar: Calendar, key: str) -> Cells:
        if key not in lines:
            return _cells_as_read(table, calendar, key)
        cells = eurostat_cells("\n".join([header, *lines[key]]))
        return {(area, calendar.number(period)): (v, f) for _, area, period, v, f in cells}

    return afresh


def _cells_as_read(table: Table, calendar: Calendar, key: str) -> Cells:
    grid = table.grid(table.series_by_id(key))
    numbers = [calendar.number(str(period)) for period in grid.periods]
    return {
        (table.areas[row].code, numbers[column]): (
            Fraction(repr(float(grid.values[row, column]))),
            table.flags[table.observations.flags[grid.observations[row, column]]],
        )
        for row, column in np.argwhere(~np.isnan(grid.values)).tolist()
    }


def answered(path: Path) -> Table:
    table = read_table(File.read(path)).table
    for _ in range(2):  # Another lead may bring questions of its own.
        table = proposed_answers(table).applied_to(table) if table.doubts else table
    return table


def check(
    path: Path,
    planners: Sequence[Planner],
    *,
    periods: int,
    areas: int | None = None,
    tallies: dict[str, Tally] | None = None,
) -> dict[str, Tally]:
    """The default report and those on the last periods, on all areas or on an even sample."""
    table = answered(path)
    checker = checker_for(path, table)
    tallies = defaultdict(Tally) if tallies is None else tallies
    sample = table.areas[:: -(-len(table.areas) // (areas or len(table.areas)))]
    briefs = [Brief(area.code, period) for period in table.periods[-periods:] for area in sample]
    for brief in [Brief(), *briefs]:
        try:
            outline = outline_of(table, brief)
        except KinwordError:
            continue
        for planner in planners:
            report = json.loads(render(plan_and_write(outline, planner).report, ReportFormat.JSON))
            tally, claims_before = tallies[planner.name], checker.claims
            place = f"{path.name} {report['focus']} {report['period']}"
            tally.errors += [f"{place}: {error}" for error in checker.errors(report)]
            tally.reports += 1
            tally.sentences += 1 + sum(map(len, report["paragraphs"]))
            tally.claims += checker.claims - claims_before
    return tallies


def check_sample(paths: Sequence[Path], planners: Sequence[Planner]) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    for path in paths:
        try:
            check(path, planners, periods=_SAMPLE_PERIODS, areas=_SAMPLE_AREAS, tallies=tallies)
        except KinwordError as error:
            print(f"{path.name} is not read: {error}")
    print(f"{len(paths)} tables.\n")
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tables = parser.add_mutually_exclusive_group()
    tables.add_argument("--table", type=Path, default=thesis_table())
    tables.add_argument("--formats", action="store_true")
    tables.add_argument("--split", choices=("dev", "test"))
    tables.add_argument("--tables", type=Path, help="A folder of tables.")
    parser.add_argument("--periods", type=int, default=24)
    parser.add_argument("--planners", default=",".join(PLANNERS))
    options = parser.parse_args()
    names = options.planners.split(",")
    orderer = shipped_orderer() if "thesis" in names else None
    planners = [planner_named(name, orderer) for name in names]
    if options.formats:
        tallies = check_sample(statistics_files(), planners)
    elif options.split or options.tables:
        tallies = check_sample(tables_in(options.tables, options.split), planners)
    else:
        tallies = check(options.table, planners, periods=options.periods)
    print_header("Planner", "Reports", "Sentences and headlines", "Claims", "Errors")
    for name, t in tallies.items():
        print_row(name, f"{t.reports:,}", f"{t.sentences:,}", f"{t.claims:,}", f"{len(t.errors):,}")
    if errors := [error for tally in tallies.values() for error in tally.errors]:
        sys.exit("\n".join(errors[:40]))


if __name__ == "__main__":
    main()
