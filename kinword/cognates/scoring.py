"""Asking a model directly, for any words or pairs, instead of reading its stored ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.cognates.models import DEFAULT, scorer_class
from core.cognates.scorer import (
    Candidates,
    Probabilities,
    Rows,
    Scorer,
    Vocabulary,
    loan_probabilities,
)
from core.errors import KinwordError
from core.lexicon.entries import Word
from core.progress import Progress, Report, Steps, ignore, within
from core.text.encoders import MEANING_ENCODER
from db.lexicon.words import words as stored_words
from db.runs import Run
from db.store import Store
from kinword.cognates.evidence import gather, vocabulary
from kinword.cognates.ranking import RankingJob
from kinword.console import get_encoder, say
from kinword.meanings.building import refresh_space


@dataclass(frozen=True, eq=False)
class ScoredPairs(Candidates):
    """`loan` is the probability that a related pair is a loan, or NaN if that cannot be told."""

    loan: Probabilities


def train_now(store: Store, job: RankingJob, *, report: Report = ignore) -> Run:
    """Do here what the worker would."""
    prepare_meanings(store, [job.a], report)
    return job.run_now(store, report=report)


def prepare_meanings(store: Store, languages: Sequence[str], report: Report = ignore) -> None:
    """Get the encoder and build the meaning space, if one of the languages has glosses."""
    if any(word.glosses for language in languages for word in stored_words(store, language)):
        try:
            if MEANING_ENCODER.awaits_download:
                get_encoder(MEANING_ENCODER, report)
        except KinwordError as error:
            say(f"{error} Meanwhile, words are compared by spelling and shared glosses.")
        refresh_space(store, report)


def scorer_in_use(store: Store, job: RankingJob) -> Steps[Scorer]:
    """The active model. Until there is one, the model as it stands without any decisions."""
    run = job.active(store)
    if run and job.is_outdated(run):
        yield Progress(0.0, "Training the model again for this version of Kinword")
        run = job.up_to_date(store)
    if run:
        return job.scorer(store, run)
    return (yield from scorer_class(job.model).train(gather(store, job.a, job.b, upto=0)))


def rank_words(
    store: Store, a: str, b: str, words: Sequence[Word] | None, *, top: int, model: str = DEFAULT
) -> Steps[ScoredPairs]:
    """The best `top` words of `b` for these words of `a`, or for all, as rows of `vocabulary`."""
    job = RankingJob.of(a, b, model)
    scorer = yield from within(0.0, 0.3, scorer_in_use(store, job))
    first, second = vocabulary(store, job.a), vocabulary(store, job.b)
    asked = None if words is None else rows_of(vocabulary(store, a), words)
    none = np.empty(0, np.int32)
    rows_a, rows_b = (asked, none) if a == job.a else (none, asked)
    ranking = scorer.rank(first, second, top=top, rows_a=rows_a, rows_b=rows_b)
    found = yield from within(0.3, 1.0, ranking)
    return _with_loans(scorer, first, second, found, is_flipped=a != job.a)


def score_pairs(
    store: Store, a: str, b: str, pairs: Sequence[tuple[Word, Word]], *, model: str = DEFAULT
) -> Steps[ScoredPairs]:
    """The probability of each pair of a word of `a` and a word of `b`."""
    job = RankingJob.of(a, b, model)
    if not pairs:
        return ScoredPairs(*np.empty((2, 0), np.int32), *np.empty((2, 0), np.float32))
    scorer = yield from scorer_in_use(store, job)
    first, second = vocabulary(store, job.a), vocabulary(store, job.b)
    words_a, words_b = zip(*(pair if a == job.a else pair[::-1] for pair in pairs), strict=True)
    rows = rows_of(first, words_a), rows_of(second, words_b)
    found = Candidates(*rows, scorer.score(first, second, *rows))
    return _with_loans(scorer, first, second, found, is_flipped=a != job.a)


def _with_loans(
    scorer: Scorer, a: Vocabulary, b: Vocabulary, found: Candidates, *, is_flipped: bool
) -> ScoredPairs:
    loan = loan_probabilities(scorer, a, b, found.a, found.b)
    rows = (found.b, found.a) if is_flipped else (found.a, found.b)
    return ScoredPairs(*rows, found.probability, loan)


def rows_of(vocabulary: Vocabulary, words: Sequence[Word]) -> Rows:
    return np.array([vocabulary.row_of[word.id] for word in words], np.int32)
