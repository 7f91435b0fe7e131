"""The kinds of run that the worker can do."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from pkgutil import resolve_name

from core.progress import Steps
from db.runs import Outcome, Run
from db.store import Store

Work = Callable[[Store, Run, Path], Steps[Outcome]]
"""Does a run, writing its files into the given empty folder. It may be done again after a crash."""


class Lane(StrEnum):
    """Each lane does one run at a time, so that long work never holds up a reviewer."""

    FINE_TUNING = auto()
    AWAITED = auto()
    LONG = auto()


def lane_of(run: Run) -> Lane:
    """A run is long work unless whoever queued it named another lane in its settings."""
    return Lane(run.settings.get("lane", Lane.LONG))


@dataclass(frozen=True, slots=True)
class Job:
    """`function` is imported on first use, since most jobs need large libraries.

    A job that `can_wait` is one that nobody asked for. It pauses while the other lanes work.
    """

    title: str
    function: str
    can_wait: bool = False

    def work(self) -> Work:
        work: Work = resolve_name(self.function)
        return work


JOBS = {
    "ranking": Job("Cognate ranking", "kinword.cognates.training:train"),
    "model": Job("Cognate model", "kinword.cognates.training:train"),
    "comparison": Job("Comparing models", "kinword.cognates.comparison:compare"),
    "fetch": Job("Dictionary download", "kinword.catalogue.installing:fetch"),
    "meanings": Job("Meaning vectors", "kinword.meanings.building:build"),
    "reading": Job(
        "Reading glosses closely", "kinword.meanings.building:read_closely", can_wait=True
    ),
    "landmarks": Job("Reading common glosses", "kinword.meanings.descriptions:read_landmarks"),
    "projection": Job("Projection", "kinword.forms.projection:train"),
    "gaps": Job("Dictionary gaps", "kinword.forms.gaps:find"),
    "inflection": Job("Inflection", "kinword.forms.inflection:train"),
    "ordering": Job("Sentence ordering", "kinword.ordering.models:train"),
}
