"""Queries on model runs: the worker's queue, and which finished run is in use."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from enum import StrEnum
from typing import Any, Generic, TypeVar

from sqlalchemy import JSON, ForeignKey, Index, Select, func, select, update
from sqlalchemy.orm import Mapped, mapped_column

from core.progress import Progress
from db.base import Base, now
from db.cache import cached
from db.store import Store

_SUBJECTS_KEPT = 32


class RunRow(Base):
    __tablename__ = "runs"
    # An id names a folder of files, so it is never used twice.
    __table_args__ = (Index(None, "kind", "subject"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    subject: Mapped[str]
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("runs.id"))
    settings: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    seed: Mapped[int] = mapped_column(default=0)
    state: Mapped[str] = mapped_column(index=True)
    attempts: Mapped[int] = mapped_column(default=0)
    progress: Mapped[float] = mapped_column(default=0.0)
    message: Mapped[str] = mapped_column(default="")
    inputs: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    metrics: Mapped[dict[str, Any]] = mapped_column(JSON, default=dict)
    files: Mapped[list[str]] = mapped_column(JSON, default=list)
    queued_at: Mapped[datetime] = mapped_column(default=now)
    started_at: Mapped[datetime | None]
    finished_at: Mapped[datetime | None]
    activated_at: Mapped[datetime | None]


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (State.QUEUED, State.RUNNING)


class Lane(StrEnum):
    """Each lane does one run at a time, so that long work never holds up a reviewer."""

    FINE_TUNING = "fine_tuning"
    AWAITED = "awaited"
    FORMS = "forms"
    DOWNLOAD = "download"
    LONG = "long"


Settings = TypeVar("Settings")
Inputs = TypeVar("Inputs")
Metrics = TypeVar("Metrics")


@dataclass(frozen=True, slots=True)
class Run(Generic[Settings, Inputs, Metrics]):
    """One attempt at a job. `subject` is what it is about, such as a language pair.

    This module gives the settings, inputs and metrics as JSON. Their job makes them dataclasses.
    """

    id: int
    kind: str
    subject: str
    parent_id: int | None
    settings: Settings
    lane: Lane
    seed: int
    state: State
    attempts: int
    progress: float
    message: str
    inputs: Inputs | None
    metrics: Metrics | None
    files: list[str]
    queued_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    activated_at: datetime | None

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED

    @property
    def was_chosen(self) -> bool:
        """Whether a user put it in use. The worker does so in the moment that the run finishes."""
        return self.activated_at not in (None, self.finished_at)


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Inputs, Metrics]):
    """What a finished run reports. Without `inputs`, it used those that stood when it began."""

    message: str = ""
    metrics: Metrics | None = None
    inputs: Inputs | None = None
    parent_id: int | None = None
    activate: bool = True


def enqueue(
    store: Store,
    kind: str,
    subject: str,
    *,
    settings: object = None,
    inputs: object = None,
    lane: Lane = Lane.LONG,
) -> Run:
    """Queue a run. One of this kind that already waits for the subject takes any settings given."""
    with store.writing() as session:
        row = session.scalar(_about(kind, subject).where(RunRow.state == State.QUEUED))
        if row is None:
            row = RunRow(kind=kind, subject=subject, state=State.QUEUED)
            session.add(row)
        chosen = (row.settings or {}) if settings is None else _json(settings)
        row.settings, row.inputs = chosen | {"lane": lane}, _json(inputs)
        session.flush()
        return _run(row)


def move(store: Store, run_id: int, lane: Lane) -> None:
    _change(store, run_id, [State.QUEUED], settings=func.json_set(RunRow.settings, "$.lane", lane))


def get(store: Store, run_id: int) -> Run | None:
    return _first(store, select(RunRow).where(RunRow.id == run_id))


@cached(keep=_SUBJECTS_KEPT, revision=Store.version)
def latest(store: Store, kind: str, subject: str) -> Run | None:
    """The newest run, in whatever state."""
    return _first(store, _about(kind, subject).order_by(RunRow.id.desc()))


@cached(keep=_SUBJECTS_KEPT, revision=Store.version)
def active(store: Store, kind: str, subject: str) -> Run | None:
    """The finished run whose model is in use."""
    activated = _about(kind, subject).where(RunRow.activated_at.is_not(None))
    return _first(store, activated.order_by(RunRow.activated_at.desc()))


def history(
    store: Store,
    kind: str | None = None,
    subject: str | None = None,
    *,
    states: Collection[State] = tuple(State),
    limit: int | None = None,
) -> list[Run]:
    """Runs, newest first."""
    query = _about(kind, subject).where(RunRow.state.in_(states))
    with store.reading() as session:
        return [_run(row) for row in session.scalars(query.order_by(RunRow.id.desc()).limit(limit))]


def latest_of_each(store: Store, kind: str) -> list[Run]:
    """The newest run on each subject."""
    newest = select(func.max(RunRow.id)).filter_by(kind=kind).group_by(RunRow.subject)
    with store.reading() as session:
        return [_run(row) for row in session.scalars(select(RunRow).where(RunRow.id.in_(newest)))]


def start(store: Store, run_id: int) -> Run | None:
    """Claim a queued run, unless another on its subject is under way: it may start from that."""
    with store.writing() as session:
        row = session.get(RunRow, run_id)
        if row is None or row.state != State.QUEUED:
            return None
        if session.scalar(_about(row.kind, row.subject).where(RunRow.state == State.RUNNING)):
            return None
        row.state, row.started_at, row.attempts = State.RUNNING, now(), row.attempts + 1
        return _run(row)


def report(store: Store, run_id: int, step: Progress) -> bool:
    """Store a run's progress. Returns False if the run has been cancelled."""
    return _change(store, run_id, [State.RUNNING], progress=step.fraction, message=step.message)


def complete(store: Store, run_id: int, outcome: Outcome, files: list[str]) -> bool:
    finished_at = now()
    return _change(
        store,
        run_id,
        [State.RUNNING],
        state=State.DONE,
        progress=1.0,
        message=outcome.message,
        metrics=_json(outcome.metrics),
        inputs=_json(outcome.inputs),
        parent_id=outcome.parent_id,
        files=files,
        finished_at=finished_at,
        activated_at=finished_at if outcome.activate else None,
    )


def fail(store: Store, run_id: int, cause: str) -> None:
    _change(store, run_id, UNFINISHED, state=State.FAILED, message=cause, finished_at=now())


def cancel(store: Store, run_id: int) -> None:
    _change(store, run_id, UNFINISHED, state=State.CANCELLED, message="", finished_at=now())


def requeue(store: Store, run_id: int) -> None:
    _change(store, run_id, [State.RUNNING], state=State.QUEUED, progress=0.0, message="")


def activate(store: Store, run_id: int) -> None:
    _change(store, run_id, [State.DONE], activated_at=now())


def keep_files(store: Store, run_id: int, files: list[str]) -> None:
    """Record that only these of a finished run's files remain."""
    _change(store, run_id, [State.DONE], files=files)


def _about(kind: str | None, subject: str | None) -> Select[Any]:
    given = {"kind": kind, "subject": subject}
    return select(RunRow).filter_by(**{k: v for k, v in given.items() if v is not None})


def _first(store: Store, query: Select[Any]) -> Run | None:
    with store.reading() as session:
        row = session.scalar(query.limit(1))
        return _run(row) if row else None


def _change(store: Store, run_id: int, states: Collection[State], /, **values: object) -> bool:
    """Change a run if it is still in one of the given states, and say whether it was."""
    change = update(RunRow).where(RunRow.id == run_id, RunRow.state.in_(states)).values(**values)
    with store.writing() as session:
        return session.connection().execute(change).rowcount == 1


def _json(record: Any) -> dict[str, Any]:
    return {} if record is None else asdict(record)


def _run(row: RunRow) -> Run:
    values: dict[str, Any] = {
        column.name: getattr(row, column.name, None) for column in fields(Run)
    }
    values |= {"state": State(row.state), "lane": Lane(row.settings.get("lane", Lane.LONG))}
    return Run(**values)
