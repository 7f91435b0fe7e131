"""Which cognate runs are queued: by the worker as the store changes, and to go back to a model."""

from datetime import timedelta
from itertools import combinations

from core.cognates.models import DEFAULT, MODELS
from db import runs
from db.base import now
from db.cache import cached
from db.cognates import chosen_model
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.ranking import (
    RANKING_FILE,
    BaselineRankingJob,
    RankingJob,
    RankingRun,
    RankingSettings,
)
from kinword.jobs import Lane, State

DECISIONS_PER_RUN = 10
PAUSE = timedelta(seconds=20)
_LANGUAGES_RANKED_UNASKED = 3


def queue_due_rankings(store: Store) -> None:
    """Fine-tune on new decisions, replace outdated models, and adapt to the first dictionaries.

    Other pairs of languages wait until someone opens them: twenty languages make 190 pairs.
    """
    languages = words.languages(store)
    loaded = {language.code for language in languages}
    latest = RankingJob.latest_of_each(store) | {
        job: run
        for job, run in BaselineRankingJob.latest_of_each(store).items()
        if MODELS[job.model].learns and chosen_model(store, job.a, job.b) == job.model
    }
    for job, run in latest.items():
        if {job.a, job.b} <= loaded and _has_enough_new_decisions(store, job, run):
            _queue_fine_tuning(store, job, run)
        elif {job.a, job.b} <= loaded and job.is_outdated(run):
            job.queue_if_stale(store, lane=Lane.LONG)
    real = [language.code for language in languages if not language.starter]
    if len(real) <= _LANGUAGES_RANKED_UNASKED:
        for pair in combinations(real, 2):
            RankingJob.of(*pair).queue_if_stale(store, lane=Lane.LONG)


def fine_tune_if_due(store: Store, job: RankingJob) -> None:
    """For a page that has just stored decisions, so that the run need not wait for the worker."""
    run = job.latest(store)
    if run and MODELS[job.model].learns and _has_enough_new_decisions(store, job, run):
        _queue_fine_tuning(store, job, run)


def go_back_to(store: Store, job: RankingJob, run: RankingRun) -> RankingRun | None:
    """Use an earlier model: at once if its ranking still fits the words, else by the returned run.

    A model that is pruned or outdated is trained again on the decisions that it had.
    """
    # A run under way stems from the model that is being given up, and would take its place.
    for unfinished in job.history(store, states=runs.UNFINISHED):
        runs.cancel(store, unfinished.id)
    if RANKING_FILE in run.files and not job.is_stale(store, run):
        runs.activate(store, run.id)
        return None
    if run.files and not job.is_outdated(run):
        return job.queue(store, RankingSettings(model_of=run.id))
    first = _first_of_model(store, job, run)
    return job.queue(store, RankingSettings(as_of=_last_decision_learned(first), repeats=first.id))


def model_name(store: Store, job: RankingJob, run: RankingRun) -> str:
    first = _first_of_model(store, job, run)
    return f"Run {run.id}" + ("" if first.id == run.id else f" (the model of run {first.id})")


def model_status(store: Store, job: RankingJob) -> str:
    """A sentence on how far learning has come, or else on the model that ranked the pairs."""
    latest, active = job.latest(store), job.active(store)
    if running := job.history(store, states=[State.RUNNING]):
        return f"The model is learning: {running[0].progress:.0%}."
    if latest and latest.is_unfinished:
        return "The model will learn when the worker is free."
    if latest and latest.state is State.FAILED:
        return f"Run {latest.id} failed. {latest.message}"
    title = "" if job.model == DEFAULT else f"{MODELS[job.model].title}, "
    return f"Ranked by {title}{model_name(store, job, active).lower()}." if active else ""


def _queue_fine_tuning(store: Store, job: RankingJob, latest: RankingRun) -> None:
    if latest.state is State.QUEUED:
        job.prioritise(store, latest)
    else:
        job.queue(store, lane=Lane.FINE_TUNING)


def _first_of_model(store: Store, job: RankingJob, run: RankingRun) -> RankingRun:
    """A run without metrics, or whose own model was refused, ranked with its parent's model."""
    while True:
        kept = run.parent_id if not run.metrics or run.metrics.is_refused else None
        earlier_id = run.settings.repeats or kept
        if not (earlier_id and (earlier := job.get(store, earlier_id))):
            return run
        run = earlier


def _last_decision_learned(run: RankingRun) -> int:
    if run.settings.as_of is not None:
        return run.settings.as_of
    return run.inputs.decisions if run.inputs else 0


def _has_enough_new_decisions(store: Store, job: RankingJob, run: RankingRun) -> bool:
    languages = job.a, job.b
    if run.inputs is None or _newest_decisions(store).get(languages, 0) <= run.inputs.decisions:
        return False
    # An imported decision may be dated ahead of this machine's clock.
    return any(
        new.count >= DECISIONS_PER_RUN or abs(now() - new.latest_time) >= PAUSE
        for new in decisions.activity_since(store, run.inputs.decisions)
        if (new.language_a, new.language_b) == languages
    )


@cached(revision=decisions.revision)
def _newest_decisions(store: Store) -> dict[tuple[str, str], int]:
    """The worker asks every second for every ranking, so it must not read the log each time."""
    return {(a.language_a, a.language_b): a.latest_id for a in decisions.activity_since(store, 0)}
