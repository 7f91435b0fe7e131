"""Finding the links between two dictionaries' roots, with the default ranker."""

import numpy as np

from core.cognates.pair_categories import Routine
from core.cognates.ranker import Ranker
from core.cognates.ranker.words import priors_of
from core.cognates.ranking import Ranking
from core.cognates.scorer import Evidence, Rows, Vocabulary
from core.etymology.proposal.links import Links
from core.progress import Steps, within

# These bound the time and the graph's size. Judgements, not tuned.
_MOST_ROOTS, _CANDIDATES, _LEAST_PROBABILITY = 8000, 4, 0.05
_ROUTINE_PENALTY = 6.0


def find_links(evidence: Evidence, *, seed: int = 0) -> Steps[Links]:
    """Train a ranker, and search the whole other language for each side's likeliest roots."""
    a, b = evidence.a, evidence.b
    ranker = yield from within(0.0, 0.7, Ranker.train(evidence, seed=seed))
    search = ranker.rank(a, b, top=_CANDIDATES, rows_a=_roots(a), rows_b=_roots(b))
    ranking = Ranking.of((yield from within(0.7, 1.0, search)), a, b, ranker)
    ranking = ranking.only(ranking.probability >= _LEAST_PROBABILITY)
    priors = _priors(a, ranking.a) + _priors(b, ranking.b)
    rootness = (priors - _ROUTINE_PENALTY * (ranking.routine != Routine.NO)).astype(np.float32)
    return Links(ranking.a, ranking.b, ranking.probability, ranking.loan, rootness)


def _roots(vocabulary: Vocabulary) -> Rows:
    return np.argsort(-priors_of(vocabulary), kind="stable")[:_MOST_ROOTS].astype(np.int32)


def _priors(vocabulary: Vocabulary, ids: np.ndarray) -> np.ndarray:
    return priors_of(vocabulary)[[vocabulary.row_of[id_] for id_ in ids.tolist()]]
