"""Projecting words into a related language, from the cognate pairs that users have confirmed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Self

from core.cognates.verdicts import Verdict
from core.errors import KinwordError, Problem
from core.forms.projector import FEWEST_PAIRS, Projector
from core.forms.reranker import Prediction
from core.io import limits
from core.io.files import File
from core.io.weights import DamagedFileError
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.progress import Progress, Steps
from core.text.spelling import unify
from db import runs
from db.lexicon import words
from db.review import decisions
from db.runs import Outcome, Run
from db.store import Store
from kinword.forms.files import reading_files
from kinword.jobs.execution import run_now
from kinword.jobs.job import Lane

KIND = "projection"
MOST_WORDS = 200_000


class Projection(NamedTuple):
    """`attested` are the dictionary's words of this spelling. `confirmed` if one is the cognate."""

    form: str
    probability: float
    attested: Sequence[Word]
    confirmed: bool


@dataclass(frozen=True, slots=True)
class Direction:
    """From language `a` into language `b`."""

    store: Store
    a: str
    b: str

    @classmethod
    def of_run(cls, store: Store, run: Run) -> Self:
        return cls(store, *run.subject.split("-"))

    @property
    def subject(self) -> str:
        return f"{self.a}-{self.b}"

    def pairs(self) -> list[tuple[Word, Word]]:
        """Loans are left out, since they do not follow the sound laws."""
        standings = decisions.standing(self.store, self.a, self.b)
        cognates = [pair for pair, own in standings.items() if own.verdict is Verdict.COGNATE]
        ids = {word for pair in cognates for word in pair}
        found = words.words_by_id(self.store, ids, glosses=False)
        pairs = [(found[x], found[y]) for x, y in cognates]
        ordered = [(x, y) if x.language == self.a else (y, x) for x, y in pairs]
        scripts = is_transcribed(self.store, self.a), is_transcribed(self.store, self.b)
        return [(x, y) for x, y in ordered if (x.transcribed, y.transcribed) == scripts]

    def inputs(self) -> dict[str, object]:
        """What a run learns from. It is out of date once this changes."""
        pairs = sorted({(x.spelling, y.spelling) for x, y in self.pairs()})
        return {
            "pairs": len(pairs),
            "digest": sha256(repr(pairs).encode()).hexdigest()[:16],
            "words": words.revision(self.store, self.b),
        }

    def require_pairs(self) -> None:
        if self.a == self.b:
            raise KinwordError("A language cannot be projected into itself. Name two languages.")
        if (count := len(self.pairs())) < FEWEST_PAIRS:
            raise KinwordError(
                f"Projection needs at least {FEWEST_PAIRS} confirmed cognate pairs between "
                f"{language_name(self.a)} and {language_name(self.b)}, and has {count}. "
                "Confirm more on the Review page, or import them on the Team page."
            )

    def active_run(self) -> Run | None:
        return runs.active(self.store, KIND, self.subject)

    def latest_run(self) -> Run:
        """In whatever state. The first is queued now."""
        return runs.latest(self.store, KIND, self.subject) or self._enqueue()

    def queue_run(self) -> None:
        self._enqueue()

    def _enqueue(self) -> Run:
        return runs.enqueue(self.store, KIND, self.subject, {"lane": Lane.AWAITED})

    def current_run(self, report: Callable[[Progress], object]) -> Run:
        """A sound run that has learned from all the pairs, trained now if there is none."""
        self.require_pairs()
        run = self.active_run()
        if run and run.inputs == self.inputs():
            with suppress(DamagedFileError):
                load_projector(self.store, run)
                return run
        return run_now(self.store, KIND, self.subject, {"lane": Lane.AWAITED}, report=report)


def train(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    direction = Direction.of_run(store, run)
    direction.require_pairs()
    inputs = direction.inputs()
    pairs = [(a.spelling, b.spelling) for a, b in direction.pairs()]
    projector = yield from Projector.from_pairs(pairs, by_spelling(store, direction.b))
    projector.save(folder)
    message = (
        f"Learned from {inputs['pairs']:,} confirmed pairs. "
        f"On held-out pairs, {projector.accuracy:.0%} of its first choices were right."
    )
    return Outcome(message, {"accuracy": projector.accuracy}, inputs)


def words_to_project(file: File) -> tuple[list[str], list[Problem]]:
    """The distinct words of a file with a word a line. They need not be in a dictionary."""
    lines = [line.strip() for line in file.text().splitlines()]
    limits.refuse_over(MOST_WORDS, len(lines), what="lines", place=file.name)
    cause = f"A word has at most {limits.WORD_LETTERS} letters and no tab."
    faulty = {line for line in lines if len(line) > limits.WORD_LETTERS or "\t" in line}
    problems = [
        Problem(f"{file.name}, line {number}", cause, "Put one word on each line.")
        for number, line in enumerate(lines, start=1)
        if line in faulty
    ]
    return [line for line in dict.fromkeys(lines) if unify(line) and line not in faulty], problems


def project(
    store: Store, run: Run, texts: Sequence[str], *, top: int
) -> Steps[list[list[Projection]]]:
    """The likeliest forms of each word. A confirmed cognate comes first, as certain."""
    direction = Direction.of_run(store, run)
    spellings = [unify(text, direction.a) for text in texts]
    predicted = yield from load_projector(store, run).project(spellings, top=top)
    dictionary, cognates = by_spelling(store, direction.b), defaultdict(list)
    for a, b in direction.pairs():
        cognates[a.spelling].append(b.spelling)

    def projections(spelling: str, predictions: list[Prediction]) -> list[Projection]:
        confirmed = sorted(set(cognates.get(spelling, ())))
        chances = {form: 1 / len(confirmed) for form in confirmed}
        for form, probability in predictions:
            chances.setdefault(form, 0.0 if confirmed else probability)
        found = [(form, dictionary.get(form, ())) for form in list(chances)[:top]]
        return [
            Projection(own[0].headword if own else form, chances[form], own, form in confirmed)
            for form, own in found
        ]

    return list(map(projections, spellings, predicted))


def load_projector(store: Store, run: Run) -> Projector:
    with reading_files(run):
        return _projector(store, run.id)


def by_spelling(store: Store, language: str) -> dict[str, list[Word]]:
    """The words in the language's usual script: its ordinary spelling, or else transcription."""
    return _by_spelling(store, language, words.revision(store, language))


def is_transcribed(store: Store, language: str) -> bool:
    return next((own[0].transcribed for own in by_spelling(store, language).values()), False)


@lru_cache(maxsize=4)
def _by_spelling(store: Store, language: str, _revision: str) -> dict[str, list[Word]]:
    every = words.words(store, language)
    transcribed = 2 * sum(word.transcribed for word in every) > len(every)
    found: dict[str, list[Word]] = {}
    for word in every:
        if word.transcribed == transcribed:
            found.setdefault(word.spelling, []).append(word)
    return found


@lru_cache(maxsize=2)
def _projector(store: Store, run_id: int) -> Projector:
    return Projector.load(store.run_folder(run_id))
