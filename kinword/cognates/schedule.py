"""When cognate runs are queued: on a page's request, and by the worker as the store changes."""

from datetime import timedelta
from functools import lru_cache
from itertools import combinations
from typing import Any

from db import runs
from db.base import now
from db.lexicon import words
from db.review import decisions
from db.runs import Run, State
from db.store import Store
from kinword.cognates.evidence import revisions
from kinword.cognates.files import RANKING_FILE
from kinword.cognates.language_pair import RANKING, Subject
from kinword.jobs.job import Lane, lane_of

DECISIONS_PER_RUN = 10
PAUSE = timedelta(seconds=20)
_LANGUAGES_RANKED_UNASKED = 3


def queue_run(store: Store, subject: Subject, lane: Lane = Lane.AWAITED, **settings: Any) -> Run:
    """The settings note how things stand, so that a cancelled run is not queued again at once."""
    asked = {"lane": lane, "seen": revisions(store, subject)} | settings
    return runs.enqueue(store, subject.kind, subject.key, asked)


def ask_for_ranking(store: Store, subject: Subject) -> Run:
    """The latest run for a ranking that someone is looking at, queued now if one is due."""
    latest = subject.latest_run(store)
    if latest is None:
        return queue_run(store, subject)
    if latest.state is State.QUEUED:
        return _hurried(store, latest)
    if latest.state not in runs.UNFINISHED and _words_changed(store, latest):
        return queue_run(store, subject)
    return latest


def go_back_to(store: Store, run: Run) -> None:
    """Use an earlier model: at once if its ranking still fits the words, else after a new one.

    A model whose files have been pruned is trained again on the decisions that it had.
    """
    # A run under way stems from the model that is being given up, and would take its place.
    for unfinished in runs.history(store, run.kind, run.subject, states=runs.UNFINISHED):
        runs.cancel(store, unfinished.id)
    if RANKING_FILE in run.files and not _words_changed(store, run):
        runs.activate(store, run.id)
    elif run.files:
        queue_run(store, Subject.of_run(run), model_of=run.id)
    else:
        queue_run(store, Subject.of_run(run), as_of=_last_decision_learnt(store, run))


def queue_due_rankings(store: Store) -> None:
    """Fine-tune where there are new decisions, and adapt to the first dictionaries unasked.

    Other pairs of languages wait until someone opens them: twenty languages make 190 pairs.
    """
    languages = words.languages(store)
    loaded = {language.code for language in languages}
    latest = {Subject.of_run(run): run for run in runs.latest_of_each(store, RANKING)}
    for subject, run in latest.items():
        if {subject.a, subject.b} <= loaded and _has_lessons(store, subject, run):
            if run.state is State.QUEUED:
                _hurried(store, run)
            else:
                queue_run(store, subject, Lane.FINE_TUNING)
    real = [language.code for language in languages if not language.starter]
    if len(real) <= _LANGUAGES_RANKED_UNASKED:
        for subject in (Subject.of(*pair) for pair in combinations(real, 2)):
            last = latest.get(subject)
            if last is None or (last.state not in runs.UNFINISHED and _words_changed(store, last)):
                _queue_unless_waiting(store, subject)


def _last_decision_learnt(store: Store, run: Run) -> int:
    """A run without figures has only ranked again with its parent's model."""
    while not run.metrics and run.parent_id and (parent := runs.get(store, run.parent_id)):
        run = parent
    return int(run.settings.get("as_of", run.inputs["decisions"]))


def _hurried(store: Store, waiting: Run) -> Run:
    """Take a run out from behind long work, now that someone waits for it."""
    if lane_of(waiting) is not Lane.LONG:
        return waiting
    settings = waiting.settings | {"lane": Lane.AWAITED}
    return runs.enqueue(store, waiting.kind, waiting.subject, settings)


def _queue_unless_waiting(store: Store, subject: Subject) -> None:
    if not runs.history(store, subject.kind, subject.key, states=runs.UNFINISHED):
        queue_run(store, subject, Lane.LONG)


def _has_lessons(store: Store, subject: Subject, run: Run) -> bool:
    seen, languages = _seen(run).get("decisions"), (subject.a, subject.b)
    newest = _newest_decisions(store, decisions.revision(store))
    if seen is None or newest.get(languages, 0) <= seen:
        return False
    # An imported decision may be dated ahead of this machine's clock.
    return any(
        new.count >= DECISIONS_PER_RUN or abs(now() - new.latest_time) >= PAUSE
        for new in decisions.activity_since(store, seen)
        if (new.language_a, new.language_b) == languages
    )


@lru_cache(maxsize=1)
def _newest_decisions(store: Store, _revision: int) -> dict[tuple[str, str], int]:
    """The worker asks every second for every ranking, so it must not read the log each time."""
    return {(a.language_a, a.language_b): a.latest_id for a in decisions.activity_since(store, 0)}


def _words_changed(store: Store, run: Run) -> bool:
    seen, current = _seen(run), revisions(store, Subject.of_run(run))
    return any(seen.get(name) != current[name] for name in ("words", "meanings"))


def _seen(run: Run) -> dict[str, Any]:
    return run.inputs or run.settings.get("seen", {})
