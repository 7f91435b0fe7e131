"""When cognate runs are queued: on a page's request, and by the worker as the store changes."""

from datetime import timedelta
from itertools import combinations
from typing import Any

from db import decisions, runs, words
from db.models.base import now
from db.runs import Run, State
from db.store import Store
from kinword.ranking.evidence import revisions
from kinword.ranking.files import RANKING_FILE
from kinword.ranking.subjects import RANKING, Subject
from kinword.worker.jobs import Lane, lane_of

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
    if latest.state is State.QUEUED and lane_of(latest) is Lane.LONG:
        return runs.enqueue(
            store, latest.kind, latest.subject, latest.settings | {"lane": Lane.AWAITED}
        )
    if latest.state not in runs.UNFINISHED and _words_changed(store, latest):
        return queue_run(store, subject)
    return latest


def go_back_to(store: Store, run: Run) -> None:
    """Use an earlier model: at once if its ranking still fits the words, else after a new one."""
    if RANKING_FILE in run.files and not _words_changed(store, run):
        runs.activate(store, run.id)
    else:
        queue_run(store, Subject.of_run(run), model_of=run.id)


def queue_due_rankings(store: Store) -> None:
    """Fine-tune where there are new decisions, and adapt to the first dictionaries unasked.

    Other pairs of languages wait until someone opens them: twenty languages make 190 pairs.
    """
    languages = words.languages(store)
    loaded = {language.code for language in languages}
    latest = {Subject.of_run(run): run for run in runs.latest_of_each(store, RANKING)}
    for subject, run in latest.items():
        is_idle = run.state is not State.QUEUED and {subject.a, subject.b} <= loaded
        if is_idle and _has_lessons(store, subject, run):
            queue_run(store, subject, Lane.FINE_TUNING)
    real = [language.code for language in languages if not language.starter]
    if len(real) <= _LANGUAGES_RANKED_UNASKED:
        for subject in (Subject.of(*pair) for pair in combinations(real, 2)):
            last = latest.get(subject)
            if last is None or (last.state not in runs.UNFINISHED and _words_changed(store, last)):
                _queue_unless_waiting(store, subject)


def _queue_unless_waiting(store: Store, subject: Subject) -> None:
    if not runs.history(store, subject.kind, subject.key, states=runs.UNFINISHED):
        queue_run(store, subject, Lane.LONG)


def _has_lessons(store: Store, subject: Subject, run: Run) -> bool:
    seen = _seen(run).get("decisions")
    if seen is None or seen == decisions.revision(store):
        return False
    return any(
        new.count >= DECISIONS_PER_RUN or now() - new.latest_time >= PAUSE
        for new in decisions.activity_since(store, seen)
        if {new.language_a, new.language_b} == {subject.a, subject.b}
    )


def _words_changed(store: Store, run: Run) -> bool:
    seen, current = _seen(run), revisions(store, Subject.of_run(run))
    return any(seen.get(name) != current[name] for name in ("words", "meanings"))


def _seen(run: Run) -> dict[str, Any]:
    return run.inputs or run.settings.get("seen", {})
