"""The models that predict an etymon's member, or proto-form, from all its others.

Each has one *doculect* as its target: a language in one script, or a level of reconstruction.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from core.errors import KinwordError
from core.etymology.etymon import Etymon
from core.forms.projector import FEWEST_PAIRS, MOST_PAIRS
from core.forms.reflexes import Reflexes, ReflexModel, examples_of
from core.forms.regularity import deviation, deviation_limit, expected_forms
from core.forms.saving import load_rows, save_rows
from core.io import limits
from core.lexicon.entries import Origin, Word
from core.lexicon.languages import language_name
from core.progress import Steps
from core.text.spelling import unify
from db.base import now
from db.cache import cached
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.jobs import Job, Lane, Outcome, Run

PROTO = "*"
"""What a level's doculect begins with."""
MOST_TARGETS = 16
_TRANSCRIBED = " in transcription"
_EXPECTED_FILE = "expected.parquet"
_PAUSE = timedelta(minutes=5)


@dataclass(frozen=True, slots=True)
class ReflexInputs:
    """The number and a digest of the etymons that teach, and the target language's revision."""

    etymons: int
    digest: str
    words: str


@dataclass(frozen=True, slots=True)
class ReflexMetrics:
    """The share of held-out forms that came first, and the deviation above which one is flagged."""

    accuracy: float
    deviation_limit: float


ReflexRun = Run[None, ReflexInputs, ReflexMetrics]


class TrainedReflexes(NamedTuple):
    """`expected` has, by number, the forms that each etymon was given while it was held out."""

    model: ReflexModel
    expected: dict[int, list[str]]


@dataclass(frozen=True)
class ReflexJob(Job[None, ReflexInputs, ReflexMetrics, TrainedReflexes]):
    target: str

    kind = "reflexes"
    name = "Reflexes"
    replaces_damaged = True
    lane = Lane.FORMS
    results_in_memory = MOST_TARGETS
    remedy = "Your etymons are safe. Open one on the Etymons page, and it is trained again."

    @property
    def description(self) -> str:
        return language_name(self.target)

    @property
    def language(self) -> str:
        return self.target.removesuffix(_TRANSCRIBED)

    def inputs(self, store: Store) -> ReflexInputs:
        return ReflexInputs(
            *_digest(store, self.target), words.evidence_revision(store, self.language)
        )

    def is_needed(self, store: Store) -> bool:
        """Train again only after a pause, or once the etymons have grown by a tenth."""
        count, run = _counts(store)[self.target], self.usable(store)
        if run and run.inputs and run.finished_at and now() - run.finished_at < _PAUSE:
            return count >= 1.1 * run.inputs.etymons
        return count >= FEWEST_PAIRS

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> TrainedReflexes:
        return TrainedReflexes(ReflexModel.load(folder), dict(load_rows(folder / _EXPECTED_FILE)))

    def work(
        self, store: Store, run: Run, folder: Path
    ) -> Steps[Outcome[ReflexInputs, ReflexMetrics]]:
        inputs, training = self.inputs(store), _training_sets(store, self.target)
        if len(training) < FEWEST_PAIRS:
            raise KinwordError(f"It needs {FEWEST_PAIRS} etymons to learn from. Confirm more.")
        numbers, examples = list(training), examples_of(training.values(), self.target)
        attested = words.attested(store, self.language)
        listed = {word.spelling for word in attested if doculect_of(word) == self.target}
        model = yield from ReflexModel.train(examples, listed, held_out=MOST_PAIRS)
        expected = {n: expected_forms(own) for n, own in model.projector.held_out.items()}
        limit = deviation_limit(deviation(examples[n][1], own) for n, own in expected.items())
        model.save(folder)
        rows = [(numbers[n], forms) for n, forms in expected.items()]
        save_rows(folder / _EXPECTED_FILE, ("etymon", "forms"), rows)
        accuracy = model.projector.accuracy
        message = (
            f"Learned from {len(examples):,} etymons. "
            f"On held-out ones, {accuracy:.0%} of its first choices were right."
        )
        return Outcome(message, ReflexMetrics(accuracy, limit), inputs)


def reflex_jobs(store: Store) -> list[ReflexJob]:
    """For the doculects that enough etymons have: the proto-levels, then the best attested."""
    enough = [own for own, count in _counts(store).most_common() if count >= FEWEST_PAIRS]
    enough.sort(key=lambda target: not target.startswith(PROTO))
    return [ReflexJob(target) for target in enough[:MOST_TARGETS]]


def doculect_of(word: Word) -> str:
    return doculect(word.language, transcribed=word.transcribed)


def doculect(language: str, *, transcribed: bool) -> str:
    return language + _TRANSCRIBED * transcribed


def reflexes_of(etymon: Etymon) -> Reflexes:
    """The first proto-form of each level, and each doculect's shortest sure reflex.

    A longer one may be a compound. An accepted prediction is no evidence.
    """
    real = (word for word in etymon.reflexes if word.origin is not Origin.PREDICTED)
    found = [(doculect_of(w), w.spelling) for w in sorted(real, key=lambda w: len(w.spelling))]
    found += [(PROTO + own.level, unify(own.form.lstrip("*? "))) for own in etymon.proto_forms]
    return {key: form for key, form in reversed(found) if 0 < len(form) <= limits.WORD_LETTERS}


@cached(revision=etymons)
def _sets(store: Store) -> dict[int, Reflexes]:
    """By number, for the etymons that have two or more doculects."""
    found = ((etymon.number, reflexes_of(etymon)) for etymon in etymons(store))
    return {number: reflexes for number, reflexes in found if len(reflexes) > 1}


@cached(revision=etymons)
def _counts(store: Store) -> Counter[str]:
    return Counter(target for reflexes in _sets(store).values() for target in reflexes)


def _training_sets(store: Store, target: str) -> dict[int, Reflexes]:
    return {number: reflexes for number, reflexes in _sets(store).items() if target in reflexes}


@cached(keep=MOST_TARGETS, revision=lambda store, _: etymons(store))
def _digest(store: Store, target: str) -> tuple[int, str]:
    training = _training_sets(store, target)
    return len(training), sha256(repr(training).encode()).hexdigest()[:16]
