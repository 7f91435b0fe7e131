"""Training a cognate model, checking it against the one in use, and ranking with it."""

from dataclasses import replace
from itertools import compress

from core.cognates.evaluation import EvaluationSet, ModelMetrics, is_held_out
from core.cognates.ranking import Ranking
from core.cognates.scorer import Evidence, Rows, Scorer
from core.held_out import TrainedModel, check_and_refit
from core.progress import Progress, Steps, within

CANDIDATES_PER_WORD = 20


def train_and_check(
    kind: type[Scorer], evidence: Evidence, *, in_use: Scorer | None, afresh: bool, seed: int
) -> Steps[TrainedModel[Scorer, ModelMetrics]]:
    """Train without a fifth of the cognate sets, evaluate on those, and refit on all if it passes.

    The model starts from the one `in_use`, unless it is to be trained `afresh`.
    """
    held = is_held_out(evidence.labels)
    test_set = EvaluationSet.of(list(compress(evidence.labels, held)), evidence.a, evidence.b)
    kept = replace(evidence, labels=list(compress(evidence.labels, (not h for h in held))))
    parent = None if afresh else in_use

    def refit(checked: Scorer) -> Steps[Scorer]:
        return kind.train(evidence, parent=checked, seed=seed)

    return check_and_refit(
        kind.train(kept, parent=parent, seed=seed),
        evaluate=test_set.evaluate,
        refit=refit if any(held) else None,
        in_use=in_use,
        decisions=len(EvaluationSet.of(evidence.labels, evidence.a, evidence.b)),
        held_out=len(test_set),
    )


def make_ranking(
    scorer: Scorer, evidence: Evidence, rows_a: Rows | None = None, rows_b: Rows | None = None
) -> Steps[Ranking]:
    a, b = evidence.a, evidence.b
    ranking = scorer.rank(a, b, top=CANDIDATES_PER_WORD, rows_a=rows_a, rows_b=rows_b)
    found = yield from within(0.0, 0.9, ranking)
    yield Progress(0.9, "Putting the candidates in order")
    return Ranking.of(found, a, b, scorer)
