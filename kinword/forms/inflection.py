"""Training a language's inflector in the worker."""

from functools import lru_cache
from pathlib import Path

from core.forms.inflector import Inflector
from core.lexicon.languages import language_name
from core.progress import Steps
from db import runs
from db.runs import Outcome, Run
from db.store import Store
from kinword.forms.files import reading_files
from kinword.forms.knowledge import knowledge
from kinword.jobs.job import Lane

KIND = "inflection"


def queue_run(store: Store, language: str, related: str = "") -> None:
    """`related` is a better-documented language whose paradigms are loaded, or empty."""
    runs.enqueue(store, KIND, language, {"related": related, "lane": Lane.AWAITED})


def train(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    known, related = knowledge(store, run.subject), run.settings.get("related", "")
    theirs = knowledge(store, related).examples() if related else []
    inflector = yield from Inflector.train(known.examples(), theirs, favoured=known.corrections)
    inflector.save(folder)
    helped = f", with {len(theirs):,} of {language_name(related)}" if theirs else ""
    message = (
        f"Learned from {len(inflector.examples):,} forms{helped}. "
        f"On held-out forms, {inflector.accuracy:.0%} of its first choices were right."
    )
    return Outcome(message, {"accuracy": inflector.accuracy}, known.inputs)


def load_inflector(store: Store, run: Run) -> Inflector:
    with reading_files(run):
        return _inflector(store, run.id)


@lru_cache(maxsize=2)
def _inflector(store: Store, run_id: int) -> Inflector:
    return Inflector.load(store.run_folder(run_id))
