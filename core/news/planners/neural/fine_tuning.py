"""Fine-tuning the planner on the stories that editors kept, and checking it on a fifth of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from core.held_out import TrainedModel, check_and_refit, falls_in_held_out
from core.news.facts.fact import figure_id
from core.news.planners.edits import edits
from core.news.planners.neural.choices import PickExample
from core.news.planners.neural.planner import NeuralPlanner
from core.news.planners.outline import Outline
from core.news.report import Story
from core.progress import Progress, Steps, within


class KeptStory(NamedTuple):
    outline: Outline
    story: Story

    @property
    def is_usable(self) -> bool:
        """Whether the pool still has its lead and two thirds of its facts."""
        found = [key in self.outline.pool for keys in self.story for key in keys]
        return bool(found) and found[0] and 3 * sum(found) >= 2 * len(found)

    @property
    def is_held_out(self) -> bool:
        """All drafts and ratings of one area's figure for one period are on the same side."""
        return falls_in_held_out(figure_id(self.outline.lead))


@dataclass(frozen=True, slots=True)
class PlanMetrics:
    """`overall` is the mean probability of the editor's next choice. `edits` are for a story."""

    overall: float
    edits: float


def examples_of(planner: NeuralPlanner, stories: Sequence[KeptStory]) -> list[PickExample]:
    """With sentences and without, so that what is learned holds with or without an encoder."""
    readers = [replace(planner, embed=embed) for embed in dict.fromkeys((planner.embed, None))]
    return [
        e for r in readers for outline, story in stories for e in r.choices(outline).steps(story)
    ]


def fine_tune(
    shipped: NeuralPlanner, stories: Sequence[KeptStory], *, in_use: NeuralPlanner
) -> Steps[TrainedModel[NeuralPlanner, PlanMetrics]]:
    """Each run starts from the shipped weights, so a story that is taken back is forgotten."""
    from core.news.planners.neural.training import FINE_TUNING, fit

    held = [each for each in stories if each.is_held_out]
    yield Progress(0.0, "Reading the stories")
    kept_examples = examples_of(shipped, [each for each in stories if not each.is_held_out])
    held_examples = examples_of(shipped, held)
    copies = 2 if shipped.embed else 1
    tested = held_examples[: len(held_examples) // copies]

    def trained(examples: Sequence[PickExample]) -> Steps[NeuralPlanner]:
        weights = (yield from fit(shipped.weights, examples, FINE_TUNING)) if examples else None
        return replace(shipped, weights=weights or shipped.weights)

    def evaluate(planner: NeuralPlanner) -> Steps[PlanMetrics]:
        yield Progress(0.0, "Checking the planner on held-out stories")
        found = (planner.probabilities(e.inputs, e.allowed).flat[e.target] for e in tested)
        return PlanMetrics(fmean(found), fmean(edits(planner.plan(o), story) for o, story in held))

    training = check_and_refit(
        trained(kept_examples),
        evaluate=evaluate,
        refit=(lambda _checked: trained(kept_examples + held_examples)) if held else None,
        in_use=in_use,
        decisions=(len(kept_examples) + len(held_examples)) // copies,
        held_out=len(tested),
    )
    return (yield from within(0.1, 1.0, training))
