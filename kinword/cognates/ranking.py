"""The job that trains a cognate model for two languages and ranks all their words with it."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from core.cognates.evaluation import ModelMetrics
from core.cognates.models import DEFAULT, MODELS, scorer_class
from core.cognates.ranking import Ranking
from core.cognates.scorer import Evidence, Scorer
from core.errors import KinwordError
from core.held_out import HeldOutMetrics
from core.io.weights import DamagedFileError
from core.lexicon.languages import language_name
from core.progress import Progress, Steps, within
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.changes import WordChanges, changes_since, save_words
from kinword.cognates.evidence import gather
from kinword.cognates.training import make_ranking, train_and_check
from kinword.jobs import Job, Lane, Outcome, Run
from kinword.lexicon.lookup import loaded_language
from kinword.meanings.building import refresh_space
from kinword.meanings.vectors import space_revision

RANKING_FILE = "ranking.parquet"
_WORDS_FILE = "words.parquet"
_MODEL_FOLDER = "model"
_CHECKED_FOLDER = "checked"
"""The model before it was refitted on the held-out decisions. Its children are compared with it."""
_QUICK_TO_RANK = 5_000


@dataclass(frozen=True, slots=True)
class RankingSettings:
    """Two ways back to an earlier model. With neither, the model in use is fine-tuned.

    `model_of` is a run whose model ranks today's words as it is. `as_of` is the last decision
    that a model learns from, trained afresh as run `repeats` was.
    """

    model_of: int | None = None
    as_of: int | None = None
    repeats: int | None = None

    @property
    def goes_back_to(self) -> int | None:
        return self.model_of or self.repeats


@dataclass(frozen=True, slots=True)
class RankingInputs:
    """The log only grows, so the last decision's id says exactly which decisions were used.

    New decisions do not make a run stale: `schedule` fine-tunes on them in batches.
    """

    words: str
    meanings: str
    decisions: int = field(compare=False)
    model_version: int = 1


RankingRun = Run[RankingSettings, RankingInputs, HeldOutMetrics[ModelMetrics]]
_Outcome = Outcome[RankingInputs, HeldOutMetrics[ModelMetrics]]


@dataclass(frozen=True, slots=True)
class _Parent:
    """The run that a new one starts from. `ranking` is None if it has been pruned."""

    id: int
    inputs: RankingInputs
    model: Scorer
    checked: Scorer
    ranking: Ranking | None
    changes: WordChanges


@dataclass(frozen=True)
class RankingJob(Job[RankingSettings, RankingInputs, HeldOutMetrics[ModelMetrics], Ranking]):
    """One model serves both directions, so its languages are in alphabetical order."""

    a: str
    b: str
    model: str = DEFAULT

    kind = "ranking"
    name = "Cognate ranking"
    lane = Lane.AWAITED
    results_in_memory = 8
    model_version = 3
    """That of the model's `WeightsSpec`. Pages need it, and must not wait to import the model."""

    @staticmethod
    def of(a: str, b: str, model: str = DEFAULT) -> "RankingJob":
        if a == b:
            raise KinwordError(f"Both languages are {language_name(a)}. Name two languages.")
        if model not in MODELS:
            raise KinwordError(f"There is no model called {model}. Choose: {', '.join(MODELS)}.")
        return (RankingJob if model == DEFAULT else BaselineRankingJob)(min(a, b), max(a, b), model)

    @property
    def subject(self) -> str:
        return super().subject.removesuffix(f" {DEFAULT}")

    @property
    def description(self) -> str:
        model = "" if self.model == DEFAULT else f", {MODELS[self.model].title}"
        return f"{language_name(self.a)} and {language_name(self.b)}{model}"

    @property
    def remedy(self) -> str:
        model = "" if self.model == DEFAULT else f" --model {self.model}"
        return (
            "Your decisions are safe. Train again, on the Runs page or with "
            f"`kinword train {self.a} {self.b}{model}`."
        )

    def inputs(self, store: Store) -> RankingInputs:
        vocabularies = "".join(words.evidence_revision(store, code) for code in (self.a, self.b))
        revisions = vocabularies, space_revision(store), decisions.revision(store)
        return RankingInputs(*revisions, self.model_version)

    def is_outdated(self, run: RankingRun) -> bool:
        """Whether an earlier Kinword made it. Then its ranking opens, but its model does not."""
        return run.inputs is not None and run.inputs.model_version != self.model_version

    def is_large(self, store: Store) -> bool:
        """Whether the two languages have so many words that ranking them is a noticeable wait."""
        sizes = [x.words for x in words.languages(store) if x.code in (self.a, self.b)]
        return sum(sizes) > _QUICK_TO_RANK

    def settings_when_stale(self, store: Store) -> RankingSettings | None:
        """A model that a user went back to stays until decisions or a user call for another."""
        run = self.active(store)
        if not run or self.is_outdated(run):
            return None
        was_chosen = run.settings.goes_back_to or run.was_chosen
        return RankingSettings(model_of=run.id) if was_chosen else None

    def is_prunable(self, file: str) -> bool:
        """It runs every ten decisions, and any of its models can be trained again from the log."""
        return True

    def read(self, folder: Path) -> Ranking:
        return Ranking.load(folder / RANKING_FILE)

    def scorer(self, store: Store, run: Run, *, checked: bool = False) -> Scorer:
        """The run's model or, if `checked`, that model before it saw the held-out decisions."""
        has_checked = any(name.startswith(_CHECKED_FOLDER) for name in run.files)
        name = _CHECKED_FOLDER if checked and has_checked else _MODEL_FOLDER
        folder = store.run_folder(run.id) / name
        with self.reading(run):
            return store.cache.get(
                Scorer, folder, lambda: scorer_class(self.model).load(folder), keep=4
            )

    def work(self, store: Store, run: RankingRun, folder: Path) -> Steps[_Outcome]:
        yield Progress(0.0, "Reading the words and their meanings")
        for language in (self.a, self.b):
            loaded_language(store, language)
        if self._should_await_meanings(store, run):
            refresh_space(store)
        inputs, as_of = self.inputs(store), run.settings.as_of
        evidence = gather(store, self.a, self.b, upto=inputs.decisions if as_of is None else as_of)
        parent = self._parent(store, run.settings, evidence)
        save_words(folder / _WORDS_FILE, evidence.a, evidence.b)
        if parent and (run.settings.model_of or _only_a_few_words_changed(parent, inputs)):
            message = f"Today's words, ranked with the model that run {parent.id} used."
            kept: _Outcome = Outcome(message, inputs=inputs)
            return (yield from _keep_model(parent, evidence, folder, kept))
        return (yield from self._train(parent, evidence, inputs, folder, run.seed))

    def _train(
        self, parent: _Parent | None, evidence: Evidence, now: RankingInputs, into: Path, seed: int
    ) -> Steps[_Outcome]:
        afresh = not (parent and parent.changes.are_few and parent.inputs.meanings == now.meanings)
        in_use = parent.checked if parent else None
        kind = scorer_class(self.model)
        training = train_and_check(kind, evidence, in_use=in_use, afresh=afresh, seed=seed)
        trained = yield from within(0.05, 0.6, training)
        outcome = Outcome(trained.message, trained.metrics, now, parent.id if parent else None)
        if trained.model:
            ranking = yield from within(0.6, 1.0, make_ranking(trained.model, evidence))
            _save(into, ranking, trained.model, trained.checked)
            return outcome
        if parent and (parent.changes.any or parent.ranking is None):
            return (yield from within(0.6, 1.0, _keep_model(parent, evidence, into, outcome)))
        return replace(outcome, activate=False)

    def _should_await_meanings(self, store: Store, run: RankingRun) -> bool:
        """Reviewers never wait, nobody waits for a download, and short lists are ranked twice."""
        is_awaited = run.lane is Lane.FINE_TUNING
        return not is_awaited and bool(space_revision(store)) and self.is_large(store)

    def _parent(
        self, store: Store, settings: RankingSettings, evidence: Evidence
    ) -> _Parent | None:
        """A parent with a damaged file is no parent: training afresh is how that is mended."""
        run = self.get(store, settings.model_of) if settings.model_of else self.active(store)
        if run is None or run.inputs is None or settings.as_of is not None:
            return None
        try:
            ranking = self.result(store, run) if RANKING_FILE in run.files else None
            with self.reading(run):
                path = store.run_folder(run.id) / _WORDS_FILE
                changes = changes_since(path, evidence.a, evidence.b)
            model, checked = self.scorer(store, run), self.scorer(store, run, checked=True)
        except DamagedFileError:
            if settings.model_of:
                raise
            return None
        return _Parent(run.id, run.inputs, model, checked, ranking, changes)


class BaselineRankingJob(RankingJob):
    """The same for one of the thesis's models, which runs only when it is asked for."""

    kind = "model"
    name = "Cognate model"
    model_version = 1

    def is_prunable(self, file: str) -> bool:
        return file == RANKING_FILE


def _only_a_few_words_changed(parent: _Parent, inputs: RankingInputs) -> bool:
    then = parent.inputs
    is_all_else_same = (then.decisions, then.meanings) == (inputs.decisions, inputs.meanings)
    return parent.changes.any and parent.changes.are_few and is_all_else_same


def _keep_model(
    parent: _Parent, evidence: Evidence, folder: Path, outcome: _Outcome
) -> Steps[_Outcome]:
    """Go on with the parent's model, scoring only the words that it has not ranked."""
    old, changes = parent.ranking, parent.changes
    if changes.are_few and old is not None:
        new = yield from make_ranking(parent.model, evidence, changes.rows_a, changes.rows_b)
        ranking = old.only(~old.involves(changes.stale)).merged(new)
    else:
        ranking = yield from make_ranking(parent.model, evidence)
    _save(folder, ranking, parent.model, parent.checked)
    return replace(outcome, parent_id=parent.id)


def _save(folder: Path, ranking: Ranking, model: Scorer, checked: Scorer) -> None:
    """After ranking, so that what a model has worked out about each word is saved with it."""
    ranking.save(folder / RANKING_FILE)
    (folder / _MODEL_FOLDER).mkdir()
    model.save(folder / _MODEL_FOLDER)
    if checked is not model:
        (folder / _CHECKED_FOLDER).mkdir()
        checked.save(folder / _CHECKED_FOLDER)
