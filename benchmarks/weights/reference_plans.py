"""The model-written plans that the neural planner is trained on, with today's pools."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.quality.check_reports import answered
from core.errors import KinwordError
from core.news.brief import Brief
from core.news.facts.fact import series_key
from core.news.planners.neural.fine_tuning import KeptStory
from core.news.report import Story
from core.tables.table import Table
from kinword.home import data_folder
from kinword.news.reports import outline_of

REFERENCES = Path(__file__).with_suffix(".tsv")


class Reference(NamedTuple):
    table: str
    kept: KeptStory


def references() -> Iterator[Reference]:
    """A plan that has lost its lead or a third of its facts is left out, and named."""
    read = cache(lambda name: answered(data_folder() / name))
    lines = (line for line in REFERENCES.read_text("utf-8").splitlines() if line[0] != "#")
    for row in csv.DictReader(lines, delimiter="\t"):
        story = tuple(tuple(paragraph.split()) for paragraph in row["plan"].split("|"))
        if kept := _with_outline(story, read(row["table"]), row["area"], row["period"]):
            yield Reference(row["table"], kept)
        else:
            print(f"Left out, since its facts have changed: {' '.join([*row.values()][:3])}")


def _with_outline(story: Story, table: Table, area: str, period: str) -> KeptStory | None:
    """The plan names its own lead, so it outlives a change in which series Kinword leads with."""
    first = story[0][0]
    leads = (series.id for series in table.series if first.startswith(series_key(series.id)))
    for led in (table, *(replace(table, lead=lead) for lead in leads)):
        with suppress(KinwordError):
            outline = outline_of(led, Brief(area, table.find_period(period) if period else None))
            opening = outline.pool.get(first)
            if opening and opening.fact.figure == outline.lead:
                return kept if (kept := KeptStory(outline, story)).is_usable else None
    return None
