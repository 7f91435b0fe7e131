"""Predicting a word's form: transducers, a character language model and a word list, as in DTLM.

Hauer et al. (2019) use DTLM both to project cognates and to inflect, and so can this class. Unlike
DTLM, it can predict one form from several words: see `core.forms.reflexes`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import Pair, align_cognates
from core.forms.feature_hashing import key_of
from core.forms.projection_ensemble import AlignedExample, ProjectionEnsemble, Sources
from core.forms.reranker import CandidateForms, Prediction, Reranker
from core.forms.saving import load_rows, open_parts, save_parts, save_rows
from core.forms.transducer.features import STATE_FIELDS, Templates
from core.forms.transducer.model import SourceWord, Transducer, training_progress
from core.forms.transducer.templates import PROJECTION
from core.io.weights import WeightsSpec
from core.progress import Progress, Steps
from core.threads import in_blocks

FEWEST_PAIRS, MOST_PAIRS = 10, 10_000
# The folds, beam width and share are a judgement.
_FOLDS, _WIDTH = 5, 4
_LISTED_SHARE = 0.8
"""How often a word's true form is taken to be in a full word list."""

# The reranker's features, with prior weights that are a judgement.
PRIOR = {
    "forward": 0.35, "backward": 0.35, "language model": 0.3, "length": 0.8, "listed": -1.0,
    "listed times language model": -0.3,
}  # fmt: skip
SPEC = WeightsSpec("projector", features=(*STATE_FIELDS, *PRIOR))


class ProjectorSettings(NamedTuple):
    """The reranker is fitted on at least `held_out` examples. With 0, it keeps to `prior`."""

    templates: Templates = PROJECTION
    prior: Mapping[str, float] = PRIOR
    held_out: int = 500


@dataclass(frozen=True, eq=False)
class Projector:
    """`accuracy` is the share of held-out forms that came first.

    `held_out` has their candidates, by the number of the training example. It is not saved.
    """

    ensemble: ProjectionEnsemble
    reranker: Reranker
    accuracy: float
    held_out: Mapping[int, CandidateForms] = field(default_factory=dict)

    @classmethod
    def from_pairs(cls, pairs: Sequence[Pair], words: Collection[str] = ()) -> Steps[Self]:
        """Learn to project cognates, perhaps with a word list of the second language."""
        pairs = sorted(set(pairs), key=lambda pair: key_of(" ".join(pair)))[:MOST_PAIRS]
        examples = [([SourceWord(word)], form) for word, form in pairs]
        return cls.from_cognates(examples, ProjectorSettings(), words)

    @classmethod
    def from_cognates(
        cls,
        examples: Sequence[tuple[Sources, str]],
        settings: ProjectorSettings,
        words: Collection[str] = (),
    ) -> Steps[Self]:
        """As `from_pairs`, for forms with any number of sources."""
        found = iter(align_cognates([(one.word, form) for own, form in examples for one in own]))
        aligned = [AlignedExample(own, [*islice(found, len(own))]) for own, _ in examples]
        taken = {form for _, form in examples}
        free = set(words) - taken
        share = min(_LISTED_SHARE, len(free) / len(taken))
        # Validation sees some true forms in the word list, as prediction will.
        shown = {form for form in taken if key_of(form) % 100 < 100 * share}
        return cls.train(aligned, settings, free | shown, free)

    @classmethod
    def train(
        cls,
        aligned: Sequence[AlignedExample],
        settings: ProjectorSettings,
        validation_words: Collection[str] = (),
        words: Collection[str] = (),
    ) -> Steps[Self]:
        """Cross-validation's word list is `validation_words`. The final model's is `words`."""
        folds = [key_of(example.sources[0].word[:4]) % _FOLDS for example in aligned]
        held_out: dict[int, CandidateForms] = {}
        for fold in range(_FOLDS):
            yield training_progress(fold / (_FOLDS + 1), "Trying the model on held-out words")
            rest = [example for example, own in zip(aligned, folds, strict=True) if own != fold]
            tested = [number for number, own in enumerate(folds) if own == fold]
            if rest and tested and len(held_out) < settings.held_out:
                ensemble = ProjectionEnsemble.train(rest, settings.templates, validation_words)
                found = ensemble.candidates([aligned[n].sources for n in tested], _WIDTH)
                held_out.update(zip(tested, found, strict=True))
        yield training_progress(_FOLDS / (_FOLDS + 1), "Learning from all the words")
        cases = [(candidates, aligned[number].form) for number, candidates in held_out.items()]
        reranker = Reranker.fit(cases, settings.prior, l2_penalty=0.5)
        ensemble = ProjectionEnsemble.train(aligned, settings.templates, words)
        return cls(ensemble, reranker, reranker.accuracy(cases), held_out)

    def candidates(self, asked: Sequence[Sources], *, top: int = 1) -> list[CandidateForms]:
        return self.ensemble.candidates(asked, max(top, _WIDTH))

    def predict(self, asked: Sequence[Sources], *, top: int = 1) -> Steps[list[list[Prediction]]]:
        """The `top` likeliest forms for each, or as many as the search finds."""

        def block(start: int, stop: int) -> list[list[Prediction]]:
            found = self.candidates(asked[start:stop], top=top)
            return [self.reranker.rank(candidates)[:top] for candidates in found]

        predictions: list[list[Prediction]] = []
        for part in in_blocks(block, len(asked), size=max(1, 2000 // max(top, _WIDTH))):
            predictions += part
            yield Progress(len(predictions) / len(asked), "Predicting forms")
        return predictions

    def project(self, words: Iterable[str], *, top: int = 1) -> Steps[list[list[Prediction]]]:
        return self.predict([[SourceWord(word)] for word in words], top=top)

    def save(self, folder: Path) -> None:
        forward, backward = (transducer.arrays() for transducer in self.ensemble.transducers)
        parts = {"forward": forward, "backward": backward, "reranker": self.reranker.arrays()}
        save_parts(folder, SPEC, parts | {"held_out": {"accuracy": np.array([self.accuracy])}})
        words = [(word, False) for word in sorted(self.ensemble.listed)]
        words += [(word, True) for word in sorted(self.ensemble.taken)]
        save_rows(folder / "words.parquet", ("word", "taken"), words)

    @classmethod
    def load(cls, folder: Path) -> Self:
        with open_parts(folder, SPEC) as parts:
            words = load_rows(folder / "words.parquet")
            ensemble = ProjectionEnsemble(
                [Transducer.from_arrays(parts[name]) for name in ("forward", "backward")],
                [word for word, taken in words if not taken],
                [word for word, taken in words if taken],
            )
            accuracy = float(parts["held_out"]["accuracy"][0])
            return cls(ensemble, Reranker(**parts["reranker"]), accuracy)
