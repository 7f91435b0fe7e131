"""Training a cognate model, checking it against the one in use, and ranking with it."""

from dataclasses import dataclass, replace
from itertools import compress

from core.cognates.evaluation import ENOUGH_TO_EVALUATE, EvaluationSet, ModelMetrics, is_held_out
from core.cognates.ranking import Ranking
from core.cognates.scorer import Evidence, Rows, Scorer
from core.progress import Progress, Steps, within

CANDIDATES_PER_WORD = 20


@dataclass(frozen=True, slots=True)
class HeldOutMetrics:
    """Counts of decisions, and how the old and the new model did on the held-out ones."""

    decisions: int
    held_out: int
    before: ModelMetrics | None = None
    after: ModelMetrics | None = None

    @property
    def is_refused(self) -> bool:
        before, after = self.before, self.after
        is_worse = bool(before and after and not after.no_worse_than(before))
        return is_worse and self.held_out >= ENOUGH_TO_EVALUATE


@dataclass(frozen=True, slots=True)
class TrainedModel:
    """`checked` has not seen the held-out decisions. `model` has, or is None if it did worse."""

    checked: Scorer
    model: Scorer | None
    metrics: HeldOutMetrics

    @property
    def message(self) -> str:
        held_out, before, after = self.metrics.held_out, self.metrics.before, self.metrics.after
        if held_out < ENOUGH_TO_EVALUATE:
            return f"Not yet checked: {held_out} of {ENOUGH_TO_EVALUATE} held-out decisions."
        if before is None or after is None:
            return f"The first model, measured on {held_out} held-out decisions."
        return (
            f"{'Checked' if self.model else 'Not used'}: its overall score on the {held_out} "
            f"held-out decisions is {after.overall:.1%}, against {before.overall:.1%} before."
        )


def train_and_check(
    kind: type[Scorer], evidence: Evidence, *, in_use: Scorer | None, afresh: bool, seed: int
) -> Steps[TrainedModel]:
    """Train without a fifth of the cognate sets, evaluate on those, and refit on all if it passes.

    The model starts from the one `in_use`, unless it is to be trained `afresh`.
    """
    held = is_held_out(evidence.labels)
    test_set = EvaluationSet.of(list(compress(evidence.labels, held)), evidence.a, evidence.b)
    kept = replace(evidence, labels=list(compress(evidence.labels, (not h for h in held))))
    parent = None if afresh else in_use
    checked = yield from within(0.0, 0.5, kind.train(kept, parent=parent, seed=seed))
    before = after = None
    if len(test_set):
        yield Progress(0.5, "Checking the model on held-out decisions")
        after = yield from within(0.5, 0.6, test_set.evaluate(checked))
        before = (yield from within(0.6, 0.7, test_set.evaluate(in_use))) if in_use else None
    model: Scorer | None = checked
    decisions = len(EvaluationSet.of(evidence.labels, evidence.a, evidence.b))
    metrics = HeldOutMetrics(decisions, len(test_set), before, after)
    if metrics.is_refused:
        model = None
    elif any(held):
        model = yield from within(0.7, 1.0, kind.train(evidence, parent=checked, seed=seed))
    return TrainedModel(checked, model, metrics)


def make_ranking(
    scorer: Scorer, evidence: Evidence, rows_a: Rows | None = None, rows_b: Rows | None = None
) -> Steps[Ranking]:
    a, b = evidence.a, evidence.b
    ranking = scorer.rank(a, b, top=CANDIDATES_PER_WORD, rows_a=rows_a, rows_b=rows_b)
    found = yield from within(0.0, 0.9, ranking)
    yield Progress(0.9, "Putting the candidates in order")
    return Ranking.of(found, a, b, scorer)
