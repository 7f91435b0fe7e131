"""The systems of Table 3 in Hauer et al. (2019), by their names in `kinword inflect --system`."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING

from core.errors import KinwordError
from core.forms.alignment import LETTER_BY_LETTER, Pair, align_inflections
from core.forms.examples import Example, ParadigmCell, Resources
from core.forms.inflector import chosen_examples
from core.forms.parallel import matching_words
from core.forms.projection_ensemble import AlignedExample
from core.forms.projector import FEWEST_PAIRS, Projector, ProjectorSettings
from core.forms.reranker import Prediction
from core.forms.transducer.model import SourceWord
from core.forms.transducer.templates import INFLECTION, inflection_conditions
from core.progress import Steps, within

if TYPE_CHECKING:
    from core.forms.baselines.neural import NeuralInflector

Forms = Steps[list[Prediction]]


def _copy(cells: Sequence[ParadigmCell], _: Resources) -> Forms:
    yield from ()
    return [Prediction(cell.lemma, 0.0) for cell in cells]


def _low_resource(cells: Sequence[ParadigmCell], given: Resources) -> Forms:
    def source(cell: ParadigmCell) -> list[SourceWord]:
        return [SourceWord(cell.lemma, inflection_conditions(cell))]

    examples = chosen_examples(given.examples)
    alignments = align_inflections([(lemma, form) for lemma, form, _ in examples], LETTER_BY_LETTER)
    aligned = [
        AlignedExample(source(example.cell), [chunks])
        for example, chunks in zip(examples, alignments, strict=True)
    ]
    training = Projector.train(aligned, ProjectorSettings(INFLECTION), given.words, given.words)
    projector = yield from within(0.0, 0.8, training)
    found = yield from within(0.8, 1.0, projector.predict([source(cell) for cell in cells]))
    return [best for (best,) in found]


def _no_projection(cells: Sequence[ParadigmCell], given: Resources) -> Forms:
    network = yield from _neural(_related(given))
    return network.inflect(cells)


def _instance_projection(cells: Sequence[ParadigmCell], given: Resources) -> Forms:
    """Project each lemma into the related language, inflect it there, and project the form back."""
    pairs, theirs = _pairs(cells, given), {w for example in given.related for w in example[:2]}
    network = yield from within(0.0, 0.8, _neural(given.related))
    lemmas = [cell.lemma for cell in cells]
    there = yield from within(0.8, 0.9, _projected(lemmas, [(b, a) for a, b in pairs], theirs))
    forms = network.inflect([ParadigmCell(there[lemma].form, tags) for lemma, tags in cells])
    back = yield from within(0.9, 1.0, _projected([f.form for f in forms], pairs, given.words))
    return [
        Prediction(back[form].form, there[lemma].probability * probability * back[form].probability)
        for lemma, (form, probability) in zip(lemmas, forms, strict=True)
    ]


def _data_projection(cells: Sequence[ParadigmCell], given: Resources) -> Forms:
    """Project the related language's rows, and learn from them together with any own rows."""
    words = [word for example in _related(given) for word in example[:2]]
    ours = yield from within(0.0, 0.3, _projected(words, _pairs(cells, given), given.words))
    rows = [Example(ours[lemma].form, ours[form].form, tags) for lemma, form, tags in given.related]
    network = yield from within(0.3, 1.0, _neural([*rows, *given.examples]))
    return network.inflect(cells)


def _projected(
    texts: Sequence[str], pairs: Sequence[Pair], words: Collection[str]
) -> Steps[dict[str, Prediction]]:
    """Each text's projection, word by word, with the probability of its least certain word."""
    projector = yield from within(0.0, 0.3, Projector.from_pairs(pairs, words))
    parts = sorted({part for text in texts for part in text.split()})
    found = yield from within(0.3, 1.0, projector.project(parts))
    best = {part: prediction for part, (prediction,) in zip(parts, found, strict=True)}
    return {
        text: Prediction(
            " ".join(best[part].form for part in text.split()),
            min(best[part].probability for part in text.split()),
        )
        for text in texts
    }


def _pairs(cells: Sequence[ParadigmCell], given: Resources) -> Sequence[Pair]:
    ours = [cell.lemma for cell in cells] + [example.lemma for example in given.examples]
    pairs = given.pairs or matching_words((row.lemma for row in _related(given)), ours)
    if len(pairs) < FEWEST_PAIRS:
        raise KinwordError(
            f"This system needs at least {FEWEST_PAIRS} cognate pairs, and has {len(pairs)}. "
            "Give more with --pairs: `kinword parallel` finds them in parallel text."
        )
    return pairs


def _related(given: Resources) -> Sequence[Example]:
    if not given.related:
        raise KinwordError("This system needs a related language's forms. Give --related FILE.")
    return given.related


def _neural(examples: Sequence[Example]) -> Steps["NeuralInflector"]:
    from core.forms.baselines.neural import NeuralInflector

    return NeuralInflector.train(examples, updates=min(1200, 60 + len(examples) // 4))


PAPERS_SYSTEMS: dict[str, Callable[[Sequence[ParadigmCell], Resources], Forms]] = {
    "copy": _copy,
    "low-resource": _low_resource,
    "no-projection": _no_projection,
    "instance-projection": _instance_projection,
    "data-projection": _data_projection,
}
