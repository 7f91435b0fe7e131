"""Gaps in a dictionary: words whose expected cognate it does not have."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from core.cognates.verdicts import Verdict
from core.forms.saving import load_rows, save_rows
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.progress import Steps, within
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.forms.accepting import stands_for
from kinword.forms.projection import REMEDY, SHOWN_FORMS, ProjectionJob, predictions
from kinword.forms.spellings import by_spelling
from kinword.jobs import Job, Lane, Outcome, Run

_FILE = "gaps.parquet"
_PLAUSIBLE = 0.1  # A judgement.
"""A dictionary word with this probability may well be the cognate, so there is no gap."""


class Gap(NamedTuple):
    word: Word
    form: str
    probability: float


@dataclass(frozen=True)
class GapsJob(Job[None, None, None, list[tuple[int, str, float]]]):
    """Project every single word of language `a` into `b`, with the model in use."""

    a: str
    b: str

    kind = "gaps"
    name = "Dictionary gaps"
    lane = Lane.FORMS
    separator = "-"
    remedy = REMEDY

    @property
    def description(self) -> str:
        return f"{language_name(self.a)} into {language_name(self.b)}"

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> list[tuple[int, str, float]]:
        return load_rows(folder / _FILE)

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        projection = ProjectionJob(self.a, self.b)
        parent = projection.active(store) or projection.up_to_date(store)
        sources, dictionary = by_spelling(store, self.a), by_spelling(store, self.b)
        spellings = [s for s in sources if len(s) > 2 and s.islower() and s.isalpha()]
        projecting = predictions(store, parent, spellings, top=SHOWN_FORMS)
        predicted = yield from within(0.0, 0.98, projecting)
        rows = [
            (word.id, *forms[0])
            for spelling, forms in zip(spellings, predicted, strict=True)
            for word in sources[spelling]
            if not any(
                p >= _PLAUSIBLE and stands_for(dictionary.get(f, ()), word) for f, p in forms
            )
        ]
        rows.sort(key=lambda row: -row[2])
        save_rows(folder / _FILE, ("id", "form", "probability"), rows)
        return Outcome(f"Projected {len(spellings):,} words.", parent_id=parent.id)


def gaps(store: Store, run: Run) -> list[Gap]:
    """Surest first, without the words that have since been paired or whose form has been added."""
    job = GapsJob.of_subject(run.subject)
    standings = decisions.standing(store, job.a, job.b).items()
    related = (Verdict.COGNATE, Verdict.LOAN)
    paired = {word for pair, standing in standings if standing.verdict in related for word in pair}
    dictionary, by_id = by_spelling(store, job.b), _by_id(store, job.a)
    return [
        Gap(by_id[word], form, probability)
        for word, form, probability in job.result(store, run)
        if word in by_id and word not in paired
        if not stands_for(dictionary.get(form, ()), by_id[word])
    ]


@cached(keep=2, revision=words.revision)
def _by_id(store: Store, language: str) -> dict[int, Word]:
    return {word.id: word for word in words.words(store, language)}
