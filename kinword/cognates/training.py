"""The worker's job for two languages: learn from the decisions, then rank every word."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from core.cognates.models import scorer_class
from core.cognates.ranking import Ranking, is_among
from core.cognates.scorer import Evidence, Scorer
from core.io.weights import DamagedFileError
from core.progress import Progress, Steps, within
from db import runs
from db.lexicon import words
from db.runs import Outcome, Run
from db.store import Store
from kinword.cognates import files
from kinword.cognates.changes import Changes, changes_since, save_words
from kinword.cognates.evidence import gather, revisions
from kinword.cognates.language_pair import Subject
from kinword.cognates.learning import learn
from kinword.jobs.job import Lane
from kinword.lexicon.lookup import loaded_language
from kinword.meanings.building import refresh_space
from kinword.meanings.vectors import space_revision

CANDIDATES_PER_WORD = 20
_QUICK_TO_RANK = 5_000


@dataclass(frozen=True, slots=True)
class _Parent:
    run: Run
    model: Scorer
    checked: Scorer
    changes: Changes


def train(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """With the setting `model_of`, that earlier run's model ranks today's words as it is.

    With `as_of`, a model is trained afresh on the decisions up to that one.
    """
    subject = Subject.of_run(run)
    yield Progress(0.0, "Reading the words and their meanings")
    for language in (subject.a, subject.b):
        loaded_language(store, language)
    if _should_await_meanings(store, run):
        refresh_space(store)
    seen = revisions(store, subject)
    evidence = gather(store, subject, upto=run.settings.get("as_of", seen["decisions"]))
    parent = _parent(store, run, evidence)
    save_words(folder / files.WORDS_FILE, evidence.a, evidence.b)

    if parent and ("model_of" in run.settings or _only_a_few_words_changed(parent, seen)):
        outcome = Outcome(f"The model of run {parent.run.id}, on today's words.", inputs=seen)
        return (yield from _keep(store, parent, evidence, folder, outcome))

    afresh = not parent or not parent.changes.are_few or _meanings_changed(parent, seen)
    rival = parent.checked if parent else None
    learning = learn(
        scorer_class(subject.model), evidence, rival=rival, afresh=afresh, seed=run.seed
    )
    lesson = yield from within(0.05, 0.6, learning)
    outcome = Outcome(lesson.message, lesson.metrics, seen, parent.run.id if parent else None)
    if lesson.model:
        ranking = yield from within(0.6, 1.0, _rank(lesson.model, evidence))
        _save(folder, ranking, lesson.model, lesson.checked)
        return outcome
    if parent and (parent.changes.any or files.RANKING_FILE not in parent.run.files):
        return (yield from within(0.6, 1.0, _keep(store, parent, evidence, folder, outcome)))
    return replace(outcome, activate=False)


def _should_await_meanings(store: Store, run: Run) -> bool:
    """Reviewers never wait, nobody waits for a download, and short lists are ranked twice."""
    if run.settings.get("lane") == Lane.FINE_TUNING or not space_revision(store):
        return False
    sizes = [x.words for x in words.languages(store) if x.code in run.subject.split()]
    return sum(sizes) > _QUICK_TO_RANK


def _parent(store: Store, run: Run, evidence: Evidence) -> _Parent | None:
    """A parent with a damaged file is no parent: training afresh is how that is mended."""
    chosen = run.settings.get("model_of")
    source = runs.get(store, chosen) if chosen else Subject.of_run(run).active_run(store)
    if source is None or "as_of" in run.settings:
        return None
    try:
        if files.RANKING_FILE in source.files:
            files.load_ranking(store, source)
        with files.reading_files(source):
            path = store.run_folder(source.id) / files.WORDS_FILE
            changes = changes_since(path, evidence.a, evidence.b)
        checked = files.load_scorer(store, source, checked=True)
        return _Parent(source, files.load_scorer(store, source), checked, changes)
    except DamagedFileError:
        if chosen:
            raise
        return None


def _only_a_few_words_changed(parent: _Parent, seen: dict[str, Any]) -> bool:
    same_decisions = parent.run.inputs["decisions"] == seen["decisions"]
    few = parent.changes.any and parent.changes.are_few
    return few and same_decisions and not _meanings_changed(parent, seen)


def _meanings_changed(parent: _Parent, seen: dict[str, Any]) -> bool:
    return bool(parent.run.inputs["meanings"] != seen["meanings"])


def _keep(
    store: Store, parent: _Parent, evidence: Evidence, folder: Path, outcome: Outcome
) -> Steps[Outcome]:
    """Go on with the parent's model, scoring only the words that it has not ranked."""
    if parent.changes.are_few and files.RANKING_FILE in parent.run.files:
        old, stale = files.load_ranking(store, parent.run), parent.changes.stale
        new = yield from _rank(parent.model, evidence, parent.changes)
        ranking = old.only(~is_among(old.a, stale) & ~is_among(old.b, stale)).merged(new)
    else:
        ranking = yield from _rank(parent.model, evidence)
    _save(folder, ranking, parent.model, parent.checked)
    return replace(outcome, parent_id=parent.run.id)


def _rank(scorer: Scorer, evidence: Evidence, only: Changes | None = None) -> Steps[Ranking]:
    a, b = evidence.a, evidence.b
    rows_a, rows_b = (only.rows_a, only.rows_b) if only else (None, None)
    ranking = scorer.rank(a, b, top=CANDIDATES_PER_WORD, rows_a=rows_a, rows_b=rows_b)
    found = yield from within(0.0, 0.9, ranking)
    yield Progress(0.9, "Putting the candidates in order")
    return Ranking.of(found, a, b)


def _save(folder: Path, ranking: Ranking, model: Scorer, checked: Scorer) -> None:
    """After ranking, so that what a model has worked out about each word is saved with it."""
    ranking.save(folder / files.RANKING_FILE)
    (folder / files.MODEL_FOLDER).mkdir()
    model.save(folder / files.MODEL_FOLDER)
    if checked is not model:
        (folder / files.CHECKED_FOLDER).mkdir()
        checked.save(folder / files.CHECKED_FOLDER)
