"""The job type. It owns its runs: queueing them, their staleness, loading and pruning them."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager, suppress
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path
from pkgutil import resolve_name
from types import NoneType
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args

import msgspec

from core.errors import KinwordError
from core.io.weights import DamagedFileError, if_damaged
from core.progress import Report, Steps, ignore
from db import runs
from db.runs import UNFINISHED, Inputs, Lane, Metrics, Outcome, Run, Settings, State
from db.store import Store
from kinword.jobs import execution

Result = TypeVar("Result")

KEPT_WHOLE = 3
"""How many of a job's newest runs are never pruned."""

# By a run's stored kind. A class is imported on first use, since most need large libraries.
_JOB_CLASSES = {
    "ranking": "kinword.cognates.ranking:RankingJob",
    "model": "kinword.cognates.ranking:BaselineRankingJob",
    "comparison": "kinword.cognates.comparison:ComparisonJob",
    "links": "kinword.etymology.linking:LinksJob",
    "fetch": "kinword.catalogue.installing:DownloadJob",
    "encoder": "kinword.encoders:EncoderJob",
    "meanings": "kinword.meanings.building:SpaceJob",
    "reading": "kinword.meanings.building:GlossEncodingJob",
    "landmarks": "kinword.meanings.descriptions:LandmarksJob",
    "projection": "kinword.forms.projection:ProjectionJob",
    "reflexes": "kinword.forms.reflex_models:ReflexJob",
    "gaps": "kinword.forms.gaps:GapsJob",
    "inflection": "kinword.forms.inflection:InflectionJob",
    "planner": "kinword.news.fine_tuning:PlannerJob",
    "ordering": "kinword.ordering.models:OrderingJob",
}


@dataclass(frozen=True)
class Job(ABC, Generic[Settings, Inputs, Metrics, Result]):
    """One thing that the worker can compute. A subclass's fields are its subject, as strings.

    The type parameters are dataclasses, or None where a job has no such thing:

    - `Settings` are the choices of whoever queues a run.
    - `Inputs` are revisions of what a run reads. The run is stale once they differ from today's,
      so a field with `compare=False` is recorded, but makes nothing stale.
    - `Metrics` are the figures that a run reports.
    - `Result` is what `read` makes of a run's files, and may be of any type.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    lane: ClassVar[Lane] = Lane.LONG
    separator: ClassVar[str] = " "
    """What joins the fields in the stored subject."""
    pauses_for_others: ClassVar[bool] = False
    """Work that nobody asked for pauses while another lane is busy."""
    replaces_damaged: ClassVar[bool] = False
    """A result that holds nothing of the user's is made again unasked if its files are damaged."""
    results_in_memory: ClassVar[int] = 2

    # What a job defines.

    @abstractmethod
    def work(
        self, store: Store, run: Run[Settings, Inputs, Metrics], folder: Path
    ) -> Steps[Outcome[Inputs, Metrics]]:
        """Do the run, and write its files into the empty folder. A crash has it done again."""

    def inputs(self, store: Store) -> Inputs | None:
        """Today's revisions of all that a run would read."""
        return None

    def is_needed(self, store: Store) -> bool:
        """Whether a run has anything to do. If not, a stale result queues none."""
        return True

    def settings_when_stale(self, store: Store) -> Settings | None:
        """Those of a run that nobody asked for."""
        return None

    def read(self, folder: Path) -> Result:
        raise NotImplementedError(f"{self.name} writes no files.")

    def is_prunable(self, file: str) -> bool:
        """Whether an old run may lose this file, because it can be made again."""
        return False

    @property
    def remedy(self) -> str:
        """What the user can do about a damaged file."""
        return "Run it again."

    @property
    def description(self) -> str:
        """The subject, in the user's words."""
        return self.subject

    @property
    def title(self) -> str:
        return f"{self.name}: {self.description}" if self.description else self.name

    # Finding runs.

    @property
    def subject(self) -> str:
        return self.separator.join(astuple(self))

    @classmethod
    def of_subject(cls, subject: str) -> Self:
        return cls(*subject.split(cls.separator, len(fields(cls)) - 1) if subject else ())

    @classmethod
    def all_runs(
        cls, store: Store, *, states: Collection[State] = tuple(State), limit: int | None = None
    ) -> list[Run[Settings, Inputs, Metrics]]:
        """The runs on every subject, newest first."""
        return list(map(cls._typed, runs.history(store, cls.kind, states=states, limit=limit)))

    @classmethod
    def latest_of_each(cls, store: Store) -> dict[Self, Run[Settings, Inputs, Metrics]]:
        newest = runs.latest_of_each(store, cls.kind)
        return {cls.of_subject(run.subject): cls._typed(run) for run in newest}

    def history(
        self, store: Store, *, states: Collection[State] = tuple(State)
    ) -> list[Run[Settings, Inputs, Metrics]]:
        """Newest first."""
        return list(map(self._typed, runs.history(store, self.kind, self.subject, states=states)))

    def get(self, store: Store, run_id: int) -> Run[Settings, Inputs, Metrics] | None:
        return (run := runs.get(store, run_id)) and self._typed(run)

    def latest(self, store: Store) -> Run[Settings, Inputs, Metrics] | None:
        """The newest run, in whatever state."""
        return (run := runs.latest(store, self.kind, self.subject)) and self._typed(run)

    def active(self, store: Store) -> Run[Settings, Inputs, Metrics] | None:
        """The finished run whose result is in use."""
        return (run := runs.active(store, self.kind, self.subject)) and self._typed(run)

    def usable(self, store: Store) -> Run[Settings, Inputs, Metrics] | None:
        """The active run, unless its files are damaged."""
        run = self.active(store)
        return run if run and self.is_sound(store, run) else None

    def is_stale(self, store: Store, run: Run[Settings, Inputs, Metrics]) -> bool:
        if self.replaces_damaged and run.state is State.DONE and self.usable(store) is None:
            return True
        return run.inputs != self.inputs(store)

    # Queueing and doing runs.

    def queue(
        self, store: Store, settings: Settings | None = None, *, lane: Lane | None = None
    ) -> Run[Settings, Inputs, Metrics]:
        """Queue a run. At most one waits for a subject, and that one takes these settings."""
        queued = runs.enqueue(
            store,
            self.kind,
            self.subject,
            settings=settings,
            inputs=self.inputs(store),
            lane=lane or self.lane,
        )
        return self._typed(queued)

    def queue_if_stale(
        self, store: Store, *, lane: Lane | None = None
    ) -> Run[Settings, Inputs, Metrics] | None:
        """The latest run, which is queued now if there is none or its inputs have changed.

        So a run that failed or was cancelled is not repeated on the same inputs.
        """
        latest = self.latest(store)
        if latest and latest.state is State.QUEUED and latest.lane is Lane.LONG:
            self.prioritise(store, latest, lane or self.lane)
        if latest and (latest.is_unfinished or not self.is_stale(store, latest)):
            return latest
        if not self.is_needed(store):
            return latest
        return self.queue(store, self.settings_when_stale(store), lane=lane)

    def prioritise(self, store: Store, run: Run, lane: Lane = Lane.AWAITED) -> None:
        """Move a queued run out of the long lane, because someone now waits for it."""
        if run.lane is Lane.LONG and lane is not Lane.LONG:
            runs.move(store, run.id, lane)

    def run_now(
        self, store: Store, settings: Settings | None = None, *, report: Report = ignore
    ) -> Run[Settings, Inputs, Metrics]:
        """Queue a run and do it in this process, or wait if the worker gets there first."""
        execution.requeue_interrupted(store)
        return self._finished(store, self.queue(store, settings).id, report)

    def up_to_date(
        self, store: Store, *, report: Report = ignore
    ) -> Run[Settings, Inputs, Metrics]:
        """The active run if it is fresh and its files are sound, or else one that is done now."""
        for unfinished in reversed(self.history(store, states=UNFINISHED)):
            if self._fresh(store) is None:
                with suppress(KinwordError):  # A run of our own follows, and gives its own cause.
                    self._finished(store, unfinished.id, report)
        return self._fresh(store) or self.run_now(store, report=report)

    def execute(self, store: Store, run_id: int, *, report: Report = ignore) -> bool:
        """Do a queued run and store how it ended. Returns False if it cannot be started now."""

        def work(run: Run, folder: Path) -> Steps[Outcome]:
            inputs = self.inputs(store)
            outcome = yield from self.work(store, self._typed(run), folder)
            return replace(outcome, inputs=outcome.inputs or inputs)

        if started := execution.execute(store, run_id, work, report):
            self._prune(store)
        return started

    # Loading results.

    def result(self, store: Store, run: Run) -> Result:
        """The same object for as long as it is among the last few that were asked for."""
        with self.reading(run):
            folder, keep = store.run_folder(run.id), self.results_in_memory
            return store.cache.get(self.kind, run.id, lambda: self.read(folder), keep=keep)

    def is_sound(self, store: Store, run: Run) -> bool:
        try:
            self.result(store, run)
        except DamagedFileError:
            return False
        return True

    def reading(self, run: Run) -> AbstractContextManager[None]:
        """A block in which a missing or corrupt file becomes a message with the remedy."""
        return if_damaged(
            f"A file of run {run.id} ({self.title}) is missing or damaged. {self.remedy}"
        )

    def _fresh(self, store: Store) -> Run[Settings, Inputs, Metrics] | None:
        run = self.active(store)
        return run if run and not self.is_stale(store, run) and self.is_sound(store, run) else None

    def _finished(
        self, store: Store, run_id: int, report: Report
    ) -> Run[Settings, Inputs, Metrics]:
        def attempt() -> None:
            self.execute(store, run_id, report=report)

        return self._typed(execution.wait_for(store, run_id, attempt, report))

    def _prune(self, store: Store) -> None:
        in_use = self.active(store)
        for run in self.history(store, states=[State.DONE])[KEPT_WHOLE:]:
            kept = [name for name in run.files if not self.is_prunable(name)]
            if kept != run.files and (in_use is None or run.id != in_use.id):
                runs.keep_files(store, run.id, kept)
                for name in {*run.files} - {*kept}:
                    (store.run_folder(run.id) / name).unlink(missing_ok=True)
                if not kept:
                    shutil.rmtree(store.run_folder(run.id), ignore_errors=True)

    @classmethod
    def _typed(cls, run: Run) -> Run[Settings, Inputs, Metrics]:
        """The run with its stored JSON as this job's dataclasses."""
        settings, inputs, metrics, _ = get_args(cls.__orig_bases__[0])  # type: ignore[attr-defined]
        return replace(
            run,
            settings=_decoded(run.settings, settings),
            inputs=_decoded(run.inputs, inputs) if run.inputs else None,
            metrics=_decoded(run.metrics, metrics) if run.metrics else None,
        )


def job_of(run: Run) -> Job:
    job_class: type[Job] = resolve_name(_JOB_CLASSES[run.kind])
    return job_class.of_subject(run.subject)


def run_by_id(store: Store, run_id: int) -> Run | None:
    return runs.get(store, run_id)


def recent_runs(store: Store, limit: int) -> list[Run]:
    """Of every job, newest first."""
    return runs.history(store, limit=limit)


def unfinished_runs(store: Store) -> list[Run]:
    """Of every job, oldest first."""
    return runs.history(store, states=UNFINISHED)[::-1]


def _decoded(stored: dict[str, Any], kind: Any) -> Any:
    return None if kind is NoneType else msgspec.convert(stored, kind)
