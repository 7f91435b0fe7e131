"""Gaps in a dictionary: words whose expected cognate it does not have."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from core.cognates.verdicts import Verdict
from core.forms.saving import load_rows, save_rows
from core.lexicon.entries import Word
from core.progress import Steps, within
from db import runs
from db.lexicon import words
from db.review import decisions
from db.runs import Outcome, Run
from db.store import Store
from kinword.forms.files import reading_files
from kinword.forms.projection import Direction, by_spelling, load_projector

KIND = "gaps"
_FILE = "gaps.parquet"
_FORMS = 3
_PLAUSIBLE = 0.1
"""A dictionary word with this probability may well be the cognate, so there is no gap."""


class Gap(NamedTuple):
    word: Word
    form: str
    probability: float


def queue_run(direction: Direction) -> None:
    runs.enqueue(direction.store, KIND, direction.subject)


def find(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """Project every single word of the first language with the model in use."""
    direction = Direction.of_run(store, run)
    parent = direction.active_run() or direction.current_run(lambda _: None)
    sources, dictionary = by_spelling(store, direction.a), by_spelling(store, direction.b)
    spellings = [s for s in sources if len(s) > 2 and s.islower() and s.isalpha()]
    projecting = load_projector(store, parent).project(spellings, top=_FORMS)
    predicted = yield from within(0.0, 0.98, projecting)
    rows = [
        (word.id, *forms[0])
        for spelling, forms in zip(spellings, predicted, strict=True)
        if not any(form in dictionary and chance >= _PLAUSIBLE for form, chance in forms)
        for word in sources[spelling]
    ]
    save_rows(folder / _FILE, ("id", "form", "probability"), sorted(rows, key=lambda row: -row[2]))
    return Outcome(f"Projected {len(spellings):,} words.", parent_id=parent.id)


def gaps(store: Store, run: Run) -> list[Gap]:
    """Surest first, without the words that have since been paired or whose form has been added."""
    direction = Direction.of_run(store, run)
    standings = decisions.standing(store, direction.a, direction.b).items()
    related = (Verdict.COGNATE, Verdict.LOAN)
    paired = {word for pair, standing in standings if standing.verdict in related for word in pair}
    dictionary = by_spelling(store, direction.b)
    with reading_files(run):
        stored = _stored(store, run.id, direction.a, words.revision(store, direction.a))
    return [gap for gap in stored if gap.word.id not in paired and gap.form not in dictionary]


@lru_cache(maxsize=2)
def _stored(store: Store, run_id: int, language: str, _revision: str) -> list[Gap]:
    by_id = {word.id: word for word in words.words(store, language)}
    rows = load_rows(store.run_folder(run_id) / _FILE)
    return [Gap(by_id[id_], form, probability) for id_, form, probability in rows if id_ in by_id]
