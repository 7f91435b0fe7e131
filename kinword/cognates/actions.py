"""Choosing the cognate model that is in use, and ranking further languages."""

from collections.abc import Hashable
from dataclasses import dataclass

from core.cognates.models import MODELS
from core.errors import KinwordError
from db import cognates
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.cognates.browsing import job_in_use
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import go_back_to, model_name
from kinword.jobs import Lane


@dataclass(frozen=True)
class UseModel(Action):
    """Have Review and Explore use this kind of model for its languages, and go on training it."""

    job: RankingJob

    @property
    def target(self) -> Hashable:
        return "model", self.job.a, self.job.b

    def revision(self, store: Store) -> str:
        return cognates.chosen_model(store, self.job.a, self.job.b)

    def what_changed(self, store: Store) -> str:
        return f"{MODELS[self.revision(store)].title} has been chosen meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        job, title = self.job, MODELS[self.job.model].title
        earlier = RankingJob.of(job.a, job.b, self.revision(store))
        if earlier == job:
            return Receipt(f"{title} is chosen already. Nothing was changed.", changed=False)
        cognates.choose_model(store, job.a, job.b, job.model)
        run = job.queue_if_stale(store)
        if run and job_in_use(store, job.a, job.b) != job:
            run = run if run.is_unfinished else job.queue(store)
            return Receipt(f"{title} takes over when run {run.id} has finished.", UseModel(earlier))
        return Receipt(f"{title} is now in use.", UseModel(earlier))


@dataclass(frozen=True)
class GoBackToRun(Action):
    job: RankingJob
    run_id: int

    @property
    def target(self) -> Hashable:
        return self.job

    def revision(self, store: Store) -> Hashable:
        """The model in use, or the one that is on its way back."""
        active, latest = self.job.active(store), self.job.latest(store)
        if latest and latest.is_unfinished and latest.settings.goes_back_to:
            return latest.id
        return active and active.id

    def what_changed(self, store: Store) -> str:
        return f"Run {self.revision(store)} has taken over since your page was drawn."

    def apply(self, store: Store, author: str) -> Receipt:
        run, active = self.job.get(store, self.run_id), self.job.active(store)
        if run is None or active is None:
            raise KinwordError(f"Run {self.run_id} has no model to go back to.")
        name, undo = model_name(store, self.job, run), GoBackToRun(self.job, active.id)
        if queued := go_back_to(store, self.job, run):
            return Receipt(f"{name} will be in use when run {queued.id} has finished.", undo)
        return Receipt(f"{name} is in use again.", undo)


@dataclass(frozen=True)
class RankLanguages(Action):
    """Queue these rankings behind the work that someone is waiting for."""

    jobs: tuple[RankingJob, ...]

    @property
    def target(self) -> Hashable:
        return self.jobs

    def revision(self, store: Store) -> Hashable:
        return tuple((run := job.latest(store)) and run.id for job in self.jobs)

    def what_changed(self, store: Store) -> str:
        return "Some of these rankings have been started meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        for job in self.jobs:
            job.queue(store, lane=Lane.LONG)
        return Receipt(f"Rankings queued: {len(self.jobs):,}.")
