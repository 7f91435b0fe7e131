"""Training a new cognate model, and the rule for whether it replaces its parent."""

from dataclasses import asdict, dataclass, replace
from itertools import compress
from typing import Any

from core.cognates.evaluation import ENOUGH_TO_JUDGE, Figures, Trial
from core.cognates.scorer import Evidence, Scorer
from core.etymology.sets import is_held_out
from core.progress import Progress, Steps, within


@dataclass(frozen=True, slots=True)
class Lesson:
    """`checked` has not seen the held-out decisions. `model` has, and is None if that failed."""

    checked: Scorer
    model: Scorer | None
    decisions: int
    held_out: int
    before: Figures | None
    after: Figures | None

    @property
    def metrics(self) -> dict[str, Any]:
        figures = {"before": self.before, "after": self.after}
        counts = {"decisions": self.decisions, "held_out": self.held_out}
        return counts | {name: asdict(found) for name, found in figures.items() if found}

    @property
    def message(self) -> str:
        if self.model is None:
            return f"Not used: it did worse on the {self.held_out} held-out decisions."
        if self.held_out < ENOUGH_TO_JUDGE:
            return f"Not yet checked: {self.held_out} of {ENOUGH_TO_JUDGE} held-out decisions."
        if self.before is None:
            return f"The first model, measured on {self.held_out} held-out decisions."
        return f"Checked: no worse on the {self.held_out} held-out decisions."


def learn(
    kind: type[Scorer], evidence: Evidence, *, rival: Scorer | None, afresh: bool, seed: int
) -> Steps[Lesson]:
    """Train without a fifth of the cognate sets, judge on those, and refit on all if it passes.

    The model starts from its `rival`, the one in use, unless it is to be trained `afresh`.
    """
    held = is_held_out(evidence.labels)
    trial = Trial.of(list(compress(evidence.labels, held)), evidence.a, evidence.b)
    kept = replace(evidence, labels=list(compress(evidence.labels, (not h for h in held))))
    parent = None if afresh else rival
    checked = yield from within(0.0, 0.5, kind.train(kept, parent=parent, seed=seed))

    before = after = None
    if len(trial):
        yield Progress(0.5, "Checking the model on held-out decisions")
        after = yield from within(0.5, 0.6, trial.judge(checked))
        before = (yield from within(0.6, 0.7, trial.judge(rival))) if rival else None

    model: Scorer | None = checked
    if len(trial) >= ENOUGH_TO_JUDGE and before and after and not after.no_worse_than(before):
        model = None
    elif any(held):
        model = yield from within(0.7, 1.0, kind.train(evidence, parent=checked, seed=seed))
    decisions = len(Trial.of(evidence.labels, evidence.a, evidence.b))
    return Lesson(checked, model, decisions, len(trial), before, after)
