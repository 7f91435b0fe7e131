"""The files of a finished cognate run."""

from contextlib import AbstractContextManager
from functools import lru_cache

from core.cognates.models import DEFAULT, scorer_class
from core.cognates.ranking import Ranking
from core.cognates.scorer import Scorer
from core.io.weights import if_damaged
from db.runs import Run
from db.store import Store
from kinword.cognates.language_pair import Subject

RANKING_FILE = "ranking.parquet"
WORDS_FILE = "words.parquet"
MODEL_FOLDER = "model"
CHECKED_FOLDER = "checked"
"""The model before it was refitted on the held-out decisions. Its children are compared with it."""


def load_ranking(store: Store, run: Run) -> Ranking:
    with reading_files(run):
        return _ranking(store, run.id)


def load_scorer(store: Store, run: Run, *, checked: bool = False) -> Scorer:
    has_checked = any(name.startswith(CHECKED_FOLDER) for name in run.files)
    folder = CHECKED_FOLDER if checked and has_checked else MODEL_FOLDER
    with reading_files(run):
        return _scorer(store, run.id, Subject.of_run(run).model, folder)


def reading_files(run: Run) -> AbstractContextManager[None]:
    subject = Subject.of_run(run)
    model = "" if subject.model == DEFAULT else f" --model {subject.model}"
    return if_damaged(
        f"A file of run {run.id} ({subject.title}) is missing or damaged. Your decisions are "
        f"safe. Train again, on the Runs page or with "
        f"`kinword train {subject.a} {subject.b}{model}`."
    )


@lru_cache(maxsize=8)
def _ranking(store: Store, run_id: int) -> Ranking:
    return Ranking.load(store.run_folder(run_id) / RANKING_FILE)


@lru_cache(maxsize=4)
def _scorer(store: Store, run_id: int, model: str, folder: str) -> Scorer:
    return scorer_class(model).load(store.run_folder(run_id) / folder)
