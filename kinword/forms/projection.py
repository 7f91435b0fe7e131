"""Projecting words into a related language, from the cognate pairs that users have confirmed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from core.cognates.verdicts import Verdict
from core.errors import KinwordError, Problem
from core.forms.projector import FEWEST_PAIRS, Projector
from core.forms.reflexes import Reflexes, without
from core.forms.reranker import Prediction
from core.io import limits
from core.io.files import File
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.progress import Steps, within
from core.text.spelling import unify
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.forms.reflex_models import ReflexJob, doculect, doculect_of, reflex_jobs, reflexes_of
from kinword.forms.spellings import by_spelling, is_transcribed
from kinword.jobs import Job, Lane, Outcome, Run

MOST_WORDS = 200_000
SHOWN_FORMS = 8
"""Probabilities depend on how many forms are sought, so gaps seek as many as the page does."""
REMEDY = "Your words and forms are safe. Train again on the Forms page."


class ProjectedForm(NamedTuple):
    """`attested` are the dictionary's words of this spelling. `confirmed` if one is the cognate."""

    form: str
    probability: float
    attested: Sequence[Word]
    confirmed: bool


@dataclass(frozen=True, slots=True)
class ProjectionInputs:
    """The number and a digest of the confirmed pairs, and the target language's revision."""

    pairs: int
    digest: str
    words: str


@dataclass(frozen=True, slots=True)
class FormMetrics:
    """The share of held-out examples whose first prediction is right."""

    accuracy: float


@dataclass(frozen=True)
class ProjectionJob(Job[None, ProjectionInputs, FormMetrics, Projector]):
    """Train the model that projects words of language `a` into language `b`."""

    a: str
    b: str

    kind = "projection"
    name = "Projection"
    lane = Lane.FORMS
    separator = "-"
    remedy = REMEDY

    @property
    def description(self) -> str:
        return f"{language_name(self.a)} into {language_name(self.b)}"

    def pairs(self, store: Store) -> list[tuple[Word, Word]]:
        """Loans are left out, since they do not follow the sound laws."""
        standings = decisions.standing(store, self.a, self.b)
        cognates = [pair for pair, own in standings.items() if own.verdict is Verdict.COGNATE]
        ids = {word for pair in cognates for word in pair}
        found = words.words_by_id(store, ids, glosses=False)
        pairs = [(found[x], found[y]) for x, y in cognates]
        ordered = [(x, y) if x.language == self.a else (y, x) for x, y in pairs]
        scripts = is_transcribed(store, self.a), is_transcribed(store, self.b)
        return [(x, y) for x, y in ordered if (x.transcribed, y.transcribed) == scripts]

    def with_cognates(
        self, store: Store, spellings: Iterable[str]
    ) -> tuple[ReflexJob, dict[str, Reflexes]]:
        """The reflex job for `b`, and the cognate set of each spelling that has more cognates."""
        job = ReflexJob(doculect(self.b, transcribed=is_transcribed(store, self.b)))
        if job not in reflex_jobs(store):
            return job, {}
        index, listed = etymons(store), by_spelling(store, self.a)
        return job, {
            spelling: others | {doculect_of(word): spelling}
            for spelling in spellings
            for word in listed.get(spelling, ())
            for etymon in index.holding(word.id)
            if word in etymon.reflexes and word not in index.compounds_in(etymon)
            if len(others := without(reflexes_of(etymon), job.target)) > 1
        }

    def require_pairs(self, store: Store) -> None:
        if self.a == self.b:
            raise KinwordError("A language cannot be projected into itself. Name two languages.")
        if (count := len(self.pairs(store))) < FEWEST_PAIRS:
            raise KinwordError(
                f"Projection needs at least {FEWEST_PAIRS} confirmed cognate pairs between "
                f"{language_name(self.a)} and {language_name(self.b)}, and has {count}. "
                "Confirm more on the Review page, or import them on the Team page."
            )

    def inputs(self, store: Store) -> ProjectionInputs:
        pairs = sorted({(x.spelling, y.spelling) for x, y in self.pairs(store)})
        digest = sha256(repr(pairs).encode()).hexdigest()[:16]
        return ProjectionInputs(len(pairs), digest, words.evidence_revision(store, self.b))

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> Projector:
        return Projector.load(folder)

    def work(
        self, store: Store, run: Run, folder: Path
    ) -> Steps[Outcome[ProjectionInputs, FormMetrics]]:
        self.require_pairs(store)
        inputs = self.inputs(store)
        pairs = [(a.spelling, b.spelling) for a, b in self.pairs(store)]
        listed = by_spelling(store, self.b).items()
        attested = [spelling for spelling, own in listed if not all(w.is_model_made for w in own)]
        projector = yield from Projector.from_pairs(pairs, attested)
        projector.save(folder)
        message = (
            f"Learned from {inputs.pairs:,} confirmed pairs. "
            f"On held-out pairs, {projector.accuracy:.0%} of its first choices were right."
        )
        return Outcome(message, FormMetrics(projector.accuracy), inputs)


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
) -> Steps[list[list[ProjectedForm]]]:
    """The likeliest forms of each word. A confirmed cognate comes first, as certain."""
    job = ProjectionJob.of_subject(run.subject)
    spellings = [unify(text, job.a) for text in texts]
    predicted = yield from predictions(store, run, spellings, top=top)
    dictionary, cognates = by_spelling(store, job.b), defaultdict(list)
    for a, b in job.pairs(store):
        cognates[a.spelling].append(b.spelling)

    def projections(spelling: str, forms: list[Prediction]) -> list[ProjectedForm]:
        confirmed = sorted(set(cognates.get(spelling, ())))
        probs = {form: 1 / len(confirmed) for form in confirmed}
        for form, probability in forms:
            probs.setdefault(form, 0.0 if confirmed else probability)
        found = [(form, dictionary.get(form, ())) for form in list(probs)[:top]]
        return [
            ProjectedForm(own[0].headword if own else form, probs[form], own, form in confirmed)
            for form, own in found
        ]

    return list(map(projections, spellings, predicted))


def predictions(
    store: Store, run: Run, spellings: Sequence[str], *, top: int
) -> Steps[list[list[Prediction]]]:
    """A word whose etymon has further members is predicted from all, once their model is there."""
    job = ProjectionJob.of_subject(run.subject)
    reflex_job, sets = job.with_cognates(store, spellings)
    found = {}
    if sets and (trained := reflex_job.usable(store)):
        model = reflex_job.result(store, trained).model
        forms = yield from within(0.0, 0.1, model.predict(list(sets.values()), top=top))
        found = dict(zip(sets, forms, strict=True))
    alone = [spelling for spelling in spellings if spelling not in found]
    forms = yield from within(0.1, 1.0, job.result(store, run).project(alone, top=top))
    found |= zip(alone, forms, strict=True)
    return [found[spelling] for spelling in spellings]
