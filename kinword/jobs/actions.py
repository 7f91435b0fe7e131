"""Starting and cancelling runs from a page."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from db import runs
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.jobs.job import Job

_STATES = {
    runs.State.RUNNING: "has started",
    runs.State.DONE: "has finished",
    runs.State.FAILED: "has failed",
    runs.State.CANCELLED: "is cancelled",
}


@dataclass(frozen=True)
class StartRun(Action):
    job: Job
    settings: Any = None

    @property
    def target(self) -> Hashable:
        return self.job

    def revision(self, store: Store) -> Hashable:
        return (latest := self.job.latest(store)) and latest.id

    def what_changed(self, store: Store) -> str:
        return f"Run {self.revision(store)} ({self.job.title}) has been started meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        latest = self.job.latest(store)
        is_same = latest and self.settings in (None, latest.settings)
        if latest and is_same and latest.is_unfinished and not self.job.is_stale(store, latest):
            return Receipt(f"Run {latest.id} is doing this already.", changed=False)
        run = self.job.queue(store, self.settings)
        return Receipt(f"Run {run.id} is queued. {self.job.title}.", created=run.id)

    def status(self, store: Store, receipt: Receipt) -> str:
        run = runs.get(store, receipt.created) if receipt.created else None
        if not run or run.state is runs.State.QUEUED:
            return receipt.message
        return f"Run {run.id} {_STATES[run.state]}. {self.job.title}."


@dataclass(frozen=True)
class CancelRun(Action):
    run_id: int

    @property
    def target(self) -> Hashable:
        return "run", self.run_id

    def revision(self, store: Store) -> Hashable:
        return (run := runs.get(store, self.run_id)) and run.is_unfinished

    def what_changed(self, store: Store) -> str:
        return f"Run {self.run_id} has already ended."

    def apply(self, store: Store, author: str) -> Receipt:
        """A running run stops at its next step."""
        runs.cancel(store, self.run_id)
        return Receipt(f"Run {self.run_id} is cancelled.")
