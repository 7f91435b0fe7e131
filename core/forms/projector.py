"""Predicting a word's form: transducers, a character language model and a word list, as in DTLM.

Hauer et al. (2019) use DTLM both to project cognates and to inflect, and so can this class.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np

from core.forms.alignment import Chunks, Pair, align_cognates
from core.forms.feature_hashing import key_of
from core.forms.language_model import LanguageModel
from core.forms.reranker import CandidateForms, HeldOutCase, Prediction, Reranker
from core.forms.saving import load_rows, open_parts, save_parts, save_rows
from core.forms.transducer.features import STATE_FIELDS, Templates
from core.forms.transducer.model import Scores, SourceWord, Transducer
from core.forms.transducer.templates import PROJECTION
from core.io.weights import WeightsSpec
from core.progress import Progress, Steps
from core.threads import in_blocks

FEWEST_PAIRS, MOST_PAIRS = 10, 10_000
# The folds, beam widths, floor and share are a judgement.
_FOLDS, _ENOUGH_CASES = 5, 500
_WIDTH, _LISTED_WIDTH = 4, 8
_SCORE_FLOOR = -22.0
_LISTED_SHARE = 0.8
"""How often a word's true form is taken to be in a full word list."""

# The reranker's features, with prior weights that are a judgement.
_PRIOR = {
    "forward": 0.35, "backward": 0.35, "language model": 0.3, "length": 0.8, "listed": -1.0,
    "listed times language model": -0.3,
}  # fmt: skip
SPEC = WeightsSpec("projector", features=(*STATE_FIELDS, *_PRIOR))


AlignedExample = tuple[SourceWord, Chunks]
"""A training example: a source word, and its form as aligned with it."""


class _ProjectionEnsemble:
    """Forward and backward transducers, with a language model and a word list.

    `taken` are the training pairs' forms. `listed` are the other words, which may be predicted.
    """

    def __init__(
        self, transducers: Sequence[Transducer], listed: Collection[str], taken: Collection[str]
    ) -> None:
        self.transducers, self.listed, self.taken = transducers, frozenset(listed), taken
        self.language = LanguageModel([*listed, *taken], order=5 if len(listed) > 3000 else 3)
        self.prefixes = [transducer.prefixes(listed) for transducer in transducers]

    def candidates(self, sources: Sequence[SourceWord], count: int) -> list[CandidateForms]:
        found = [self._best(member, sources, count) for member in range(len(self.transducers))]
        forms = [
            list(dict.fromkeys(chain(*own))) or [source.word]
            for source, *own in zip(sources, *found, strict=True)
        ]
        flat = list(chain(*forms))
        language = self.language.scores(flat)
        listed = np.array([form in self.listed for form in flat])
        columns = [
            transducer.score(sources, forms, known=known, floor=_SCORE_FLOOR)
            for transducer, known in zip(self.transducers, found, strict=True)
        ]
        columns_of_form = language, [*map(len, flat)], listed, listed * language
        return CandidateForms.cut(forms, np.column_stack([*columns, *columns_of_form]))

    def _best(self, member: int, sources: Sequence[SourceWord], count: int) -> list[Scores]:
        found = self.transducers[member].best(sources, count)
        if not self.listed:
            return found
        listed = self.transducers[member].best(sources, _LISTED_WIDTH, among=self.prefixes[member])
        return [among | free for among, free in zip(listed, found, strict=True)]


@dataclass(frozen=True, eq=False)
class Projector:
    """`accuracy` is the share of held-out forms that came first."""

    ensemble: _ProjectionEnsemble
    reranker: Reranker
    accuracy: float

    @classmethod
    def from_pairs(cls, pairs: Sequence[Pair], words: Collection[str] = ()) -> Steps[Self]:
        """Learn to project cognates, perhaps with a word list of the second language."""
        pairs = sorted(set(pairs), key=lambda pair: key_of(" ".join(pair)))[:MOST_PAIRS]
        aligned = list(zip((SourceWord(a) for a, _ in pairs), align_cognates(pairs), strict=True))
        taken = {form for _, form in pairs}
        free = set(words) - taken
        share = min(_LISTED_SHARE, len(free) / len(taken))
        # Validation sees some true forms in the word list, as prediction will.
        shown = {form for form in taken if key_of(form) % 100 < 100 * share}
        return cls.train(aligned, PROJECTION, free | shown, free)

    @classmethod
    def train(
        cls,
        aligned: Sequence[AlignedExample],
        templates: Templates,
        validation_words: Collection[str] = (),
        words: Collection[str] = (),
    ) -> Steps[Self]:
        """Cross-validation's word list is `validation_words`. The final model's is `words`."""
        cases: list[HeldOutCase] = []
        for fold in range(_FOLDS):
            yield Progress(fold / (_FOLDS + 1), "Trying the model on held-out words")
            held = [key_of(source.word[:4]) % _FOLDS == fold for source, _ in aligned]
            rest = [item for item, out in zip(aligned, held, strict=True) if not out]
            tested = [item for item, out in zip(aligned, held, strict=True) if out]
            if rest and tested and len(cases) < _ENOUGH_CASES:
                ensemble = _train(rest, templates, validation_words)
                found = ensemble.candidates([source for source, _ in tested], _WIDTH)
                cases += zip(found, ["".join(cut) for _, cut in tested], strict=True)
        yield Progress(_FOLDS / (_FOLDS + 1), "Learning from all the words")
        reranker = Reranker.fit(cases, _PRIOR, l2_penalty=0.5)
        return cls(_train(aligned, templates, words), reranker, reranker.accuracy(cases))

    def predict(
        self, sources: Sequence[SourceWord], *, top: int = 1
    ) -> Steps[list[list[Prediction]]]:
        """Each source's `top` likeliest forms, or as many as the search finds."""

        def block(start: int, stop: int) -> list[list[Prediction]]:
            found = self.ensemble.candidates(sources[start:stop], max(top, _WIDTH))
            return [self.reranker.rank(candidates)[:top] for candidates in found]

        predictions: list[list[Prediction]] = []
        for part in in_blocks(block, len(sources), size=max(1, 2000 // max(top, _WIDTH))):
            predictions += part
            yield Progress(len(predictions) / len(sources), "Predicting forms")
        return predictions

    def project(self, words: Iterable[str], *, top: int = 1) -> Steps[list[list[Prediction]]]:
        return self.predict([SourceWord(word) for word in words], top=top)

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
            ensemble = _ProjectionEnsemble(
                [Transducer.from_arrays(parts[name]) for name in ("forward", "backward")],
                [word for word, taken in words if not taken],
                [word for word, taken in words if taken],
            )
            accuracy = float(parts["held_out"]["accuracy"][0])
            return cls(ensemble, Reranker(**parts["reranker"]), accuracy)


def _train(
    aligned: Sequence[AlignedExample], templates: Templates, words: Collection[str]
) -> _ProjectionEnsemble:
    sources, alignments = zip(*aligned, strict=True)

    def one_way(backward: int, _: int) -> Transducer:
        return Transducer.train(sources, alignments, templates=templates, backward=bool(backward))

    taken = set(map("".join, alignments))
    return _ProjectionEnsemble(list(in_blocks(one_way, 2, size=1)), set(words) - taken, taken)
