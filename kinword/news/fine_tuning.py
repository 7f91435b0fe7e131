"""The run that fine-tunes the neural planner on a store's drafts and ratings, and its result."""

import shutil
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import KinwordError
from core.held_out import HeldOutMetrics
from core.io.weights import Arrays, DamagedFileError, open_weights, save_weights
from core.news.planners.habits import what_changed
from core.news.planners.neural.fine_tuning import PlanMetrics, fine_tune
from core.news.planners.neural.planner import SPEC, NeuralPlanner, read_weights, shipped_planner
from core.news.planners.plan import Planner
from core.ordering.orderer import Orderer
from core.progress import Progress, Steps, within
from db.cache import cached
from db.news import lessons
from db.store import Store
from kinword.jobs import Job, Lane, Outcome, Run
from kinword.news.kept_stories import kept_stories, stored_stories
from kinword.news.reports import planner_named

FEWEST_STORIES = 3
"""Fewer would make one story's accidents a taste."""
SHIPPED = 0
"""In place of a run's id."""
_PAUSE_SECONDS = 20
_DESCRIBED = 15
_MODEL_FILE, _CHECKED_FILE = "planner.safetensors", "checked.safetensors"


@dataclass(frozen=True, slots=True)
class PlannerSettings:
    goes_back_to: int | None = None
    """The run whose planner to use again, without training."""


@dataclass(frozen=True, slots=True)
class PlannerInputs:
    lessons: tuple[int, ...]
    version: int = SPEC.version


@dataclass(frozen=True, slots=True)
class TunedPlanner:
    """`checked` has not seen the held-out stories. `learned` is how it differs from the shipped."""

    weights: Arrays
    checked: Arrays
    learned: tuple[str, ...] = ()


PlannerRun = Run[PlannerSettings, PlannerInputs, HeldOutMetrics[PlanMetrics]]


@dataclass(frozen=True)
class PlannerJob(Job[PlannerSettings, PlannerInputs, HeldOutMetrics[PlanMetrics], TunedPlanner]):
    """A finished run without files stands for the shipped planner."""

    kind = "planner"
    name = "Updating the news planner"
    lane = Lane.AWAITED

    def inputs(self, store: Store) -> PlannerInputs:
        return PlannerInputs(lessons.revision(store))

    def is_needed(self, store: Store) -> bool:
        return bool(self.latest(store)) or _story_count(store) >= FEWEST_STORIES

    def settings_when_stale(self, store: Store) -> PlannerSettings | None:
        """A new release alone does not undo a return to the shipped planner."""
        run = self.active(store)
        is_same = run and run.inputs and run.inputs.lessons == lessons.revision(store)
        return run.settings if run and is_same and run.settings.goes_back_to == SHIPPED else None

    def work(self, store: Store, run: PlannerRun, folder: Path) -> Steps[Outcome]:
        if run.settings.goes_back_to is not None:
            return self._go_back(store, run.settings.goes_back_to, folder)
        yield Progress(0.0, "Finding the stories' facts")
        shipped, stories = shipped_planner(), kept_stories(store)
        if len(stories) < FEWEST_STORIES:
            return Outcome(f"The shipped planner. Fine-tuning takes {FEWEST_STORIES} stories.")
        in_use = replace(shipped, weights=_tuned(store).checked)
        trained = yield from within(0.1, 0.9, fine_tune(shipped, stories, in_use=in_use))
        message = f"Learned from {len(stories)} stories. {trained.message}"
        if not trained.model:
            return Outcome(message, trained.metrics, activate=False)
        outlines = [each.outline for each in stories[-_DESCRIBED:]]
        learned = what_changed(*([p.plan(o) for o in outlines] for p in (shipped, trained.model)))
        save_weights(folder / _MODEL_FILE, SPEC, trained.model.weights, {"learned": learned})
        trained.checked.save(folder / _CHECKED_FILE)
        return Outcome(message, trained.metrics)

    def read(self, folder: Path) -> TunedPlanner:
        with open_weights(folder / _MODEL_FILE, SPEC) as (weights, notes):
            return TunedPlanner(weights, read_weights(folder / _CHECKED_FILE), (*notes["learned"],))

    @property
    def remedy(self) -> str:
        return "Press “Train now” on the Runs page."

    def _go_back(self, store: Store, run_id: int, folder: Path) -> Outcome:
        if run_id == SHIPPED:
            return Outcome("The shipped planner.")
        if not (earlier := self.get(store, run_id)):
            raise KinwordError(f"Run {run_id} has no planner to go back to. Choose another.")
        with self.reading(earlier):
            self.read(store.run_folder(run_id))
        shutil.copytree(store.run_folder(run_id), folder, dirs_exist_ok=True)
        return Outcome(f"The planner of run {run_id}.", earlier.metrics, parent_id=run_id)


def has_planner(run: PlannerRun) -> bool:
    """One from another release's features is of no use. The worker trains its successor."""
    return bool(run.files and run.inputs and run.inputs.version == SPEC.version)


def run_in_use(store: Store) -> int:
    """The id of the run that trained the planner in use, or `SHIPPED`."""
    run = PlannerJob().active(store)
    return (run.parent_id or run.id) if run and has_planner(run) else SHIPPED


def planner_in_use(store: Store) -> NeuralPlanner:
    return replace(shipped_planner(), weights=_tuned(store).weights)


def store_planner(
    store: Store, name: str, orderer: Orderer | None = None, *, core_only: bool = False
) -> Planner:
    """Like `planner_named`, but the neural planner is the one that this store has in use."""
    is_tuned = name == "neural"
    return planner_in_use(store) if is_tuned else planner_named(name, orderer, core_only=core_only)


def learned(store: Store) -> list[str]:
    """How the planner in use differs from the shipped one, in plain sentences."""
    job = PlannerJob()
    if not ((run := job.active(store)) and has_planner(run)):
        return []
    try:
        found = job.result(store, run).learned
    except DamagedFileError as error:
        return [f"The shipped planner is in use. {error}"]
    return list(found) or ["Your stories are much like those that it planned already."]


def queue_due_fine_tuning(store: Store) -> None:
    """Once drafts and ratings have rested for a while, so that no plan changes in mid-edit."""
    if _noticed_at(store) + _PAUSE_SECONDS <= time.monotonic():
        PlannerJob().queue_if_stale(store)


def _tuned(store: Store) -> TunedPlanner:
    """The shipped weights stand in for damaged ones, which `learned` reports."""
    job = PlannerJob()
    if (run := job.active(store)) and has_planner(run):
        with suppress(DamagedFileError):
            return job.result(store, run)
    return TunedPlanner(shipped_planner().weights, shipped_planner().weights)


@cached(revision=lessons.revision)
def _noticed_at(store: Store) -> float:
    return time.monotonic()


@cached(revision=lessons.revision)
def _story_count(store: Store) -> int:
    return len(stored_stories(store))
