"""Choosing an inflection system by name: Kinword's default or one of the paper's."""

from collections.abc import Sequence

from core.errors import KinwordError
from core.forms.baselines.systems import PAPERS_SYSTEMS
from core.forms.examples import ParadigmCell, Resources
from core.forms.inflector import Inflection, Inflector
from core.forms.zero_shot import inflect_zero_shot
from core.progress import Steps, within

SYSTEMS = ["default", *PAPERS_SYSTEMS]


def inflect(
    system: str, cells: Sequence[ParadigmCell], given: Resources
) -> Steps[list[Inflection]]:
    if system == "default":
        if given.related and not given.examples:
            return (yield from inflect_zero_shot(cells, given.related, given.pairs))
        training = Inflector.train(given.examples, given.related, words=given.words)
        inflector = yield from within(0.0, 0.7, training)
        return (yield from within(0.7, 1.0, inflector.inflect(cells)))
    if system not in PAPERS_SYSTEMS:
        raise KinwordError(f'There is no system "{system}". Choose from: {", ".join(SYSTEMS)}.')
    forms = yield from PAPERS_SYSTEMS[system](cells, given)
    seen = {example.tags for example in given.examples}
    return [Inflection([f], cell.tags not in seen) for cell, f in zip(cells, forms, strict=True)]
