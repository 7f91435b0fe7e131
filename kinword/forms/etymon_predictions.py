"""What the reflex models say about an etymon: what it lacks, and what in it does not follow."""

from collections.abc import Iterator
from typing import NamedTuple

from core.etymology.etymon import Etymon, Role
from core.forms.reflexes import without
from core.forms.regularity import deviation, expected_forms
from core.forms.reranker import Prediction
from core.lexicon.entries import Word
from core.progress import finish
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.forms.projection import SHOWN_FORMS
from kinword.forms.reflex_models import PROTO, ReflexJob, doculect_of, reflex_jobs, reflexes_of
from kinword.jobs import Run

_PLAUSIBLE = 0.05  # A judgement.


class PredictedMember(NamedTuple):
    """The likeliest form, and the undecided dictionary words that are spelt as a plausible one."""

    job: ReflexJob
    best: Prediction
    matches: list[tuple[Word, float]]

    @property
    def level(self) -> str | None:
        """None unless this is a proto-form."""
        return self.job.target.removeprefix(PROTO) if self.job.target.startswith(PROTO) else None


class IrregularReflex(NamedTuple):
    word: Word
    expected: str


def keep_trained(store: Store) -> list[Run]:
    """Queue the models that are due, and return each one's latest run."""
    return [run for job in reflex_jobs(store) if (run := job.queue_if_stale(store))]


def predicted_members(store: Store, etymon: Etymon) -> list[PredictedMember]:
    """For each proto-level and language that the etymon lacks, and that has a model by now."""
    reflexes, found = reflexes_of(etymon), []
    decided = etymon.ids.union(*etymons(store).decided(etymon.ids))
    for job, run in _trained(store):
        if reflexes and job.target not in reflexes and job.language not in etymon.languages:
            (forms,) = finish(job.result(store, run).model.predict([reflexes], top=SHOWN_FORMS))
            matches = [own for own in _matches(store, job, forms) if own[0].id not in decided]
            found.append(PredictedMember(job, forms[0], matches))
    return found


def irregular_reflexes(store: Store, etymon: Etymon) -> list[IrregularReflex]:
    """The reflexes, doubtful ones too, that are far from what the other members predict."""
    reflexes, found = [member.word for member in etymon.in_role(Role.REFLEX)], []
    for job, run in _trained(store):
        own = [word for word in reflexes if doculect_of(word) == job.target]
        if own and run.metrics and (expected := _expected(store, job, run, etymon)):
            far = (w for w in own if deviation(w.spelling, expected) > run.metrics.deviation_limit)
            found += [IrregularReflex(word, expected[0]) for word in far]
    return found


def _trained(store: Store) -> Iterator[tuple[ReflexJob, Run]]:
    return ((job, run) for job in reflex_jobs(store) if (run := job.usable(store)))


def _expected(store: Store, job: ReflexJob, run: Run, etymon: Etymon) -> list[str]:
    """An etymon that the model has learned is judged by the model from which it was held out."""
    if not (others := without(reflexes_of(etymon), job.target)):
        return []
    model, held_out = job.result(store, run)
    learned = (held_out[number] for number in (etymon.number, *etymon.merged) if number in held_out)
    return next(learned, None) or expected_forms(model.candidates([others])[0])


def _matches(store: Store, job: ReflexJob, forms: list[Prediction]) -> list[tuple[Word, float]]:
    plausible = {form: probability for form, probability in forms if probability >= _PLAUSIBLE}
    spelt = {
        number: plausible[word.spelling]
        for word, number, in_use in words.spelt(store, job.language, plausible)
        if in_use and doculect_of(word) == job.target
    }
    found = [(word, spelt[number]) for number, word in words.words_by_id(store, spelt).items()]
    return sorted(found, key=lambda match: -match[1])
