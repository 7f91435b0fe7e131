"""Predicting a word's form: transducers, a character language model and a word list, as in DTLM.

Hauer et al. (2019) use DTLM both to project cognates and to inflect, and so can this class.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from core.forms.alignment import Chunks, Pair, align_cognates
from core.forms.feature_hashing import key_of
from core.forms.language_model import LanguageModel
from core.forms.reranker import Candidates, Prediction, Reranker, Trial
from core.forms.saving import load_arrays, load_rows, save_arrays, save_rows
from core.forms.transducer.features import Templates
from core.forms.transducer.model import Scores, Source, Transducer
from core.forms.transducer.templates import PROJECTION
from core.progress import Progress, Steps
from core.threads import in_blocks

FEWEST_PAIRS, MOST_PAIRS = 10, 10_000
_FOLDS, _ENOUGH_TRIALS = 5, 500
_WIDTH, _LISTED_WIDTH = 4, 8
_OUT_OF_REACH = -22.0
_LISTED_SHARE = 0.8
"""How often a word's true form is taken to be in a full word list."""

# Forward and backward transducer, language model, length, listed, listed times language model.
_PRIOR = np.array([0.35, 0.35, 0.3, 0.8, -1.0, -0.3])


class Lesson(NamedTuple):
    source: Source
    cut: Chunks

    @property
    def form(self) -> str:
        return "".join(self.cut)


class _Committee:
    """`listed` words may be anyone's form. `taken` ones are known to be other words' forms."""

    def __init__(
        self, transducers: Sequence[Transducer], listed: Collection[str], taken: Collection[str]
    ) -> None:
        self.transducers, self.listed, self.taken = transducers, frozenset(listed), taken
        self.language = LanguageModel([*listed, *taken], order=5 if len(listed) > 3000 else 3)
        self.beginnings = [transducer.beginnings(listed) for transducer in transducers]

    def candidates(self, sources: Sequence[Source], count: int) -> list[Candidates]:
        found = [self._best(member, sources, count) for member in range(len(self.transducers))]
        forms = [
            list(dict.fromkeys(chain(*own))) or [source.word]
            for source, *own in zip(sources, *found, strict=True)
        ]
        flat = list(chain(*forms))
        language = self.language.scores(flat)
        listed = np.array([form in self.listed for form in flat])
        columns = [
            transducer.score(sources, forms, known=known, floor=_OUT_OF_REACH)
            for transducer, known in zip(self.transducers, found, strict=True)
        ]
        clues = np.column_stack([*columns, language, [*map(len, flat)], listed, listed * language])
        return Candidates.cut(forms, clues)

    def _best(self, member: int, sources: Sequence[Source], count: int) -> list[Scores]:
        found = self.transducers[member].best(sources, count)
        if not self.listed:
            return found
        listed = self.transducers[member].best(
            sources, _LISTED_WIDTH, among=self.beginnings[member]
        )
        return [among | free for among, free in zip(listed, found, strict=True)]


@dataclass(frozen=True, eq=False)
class Projector:
    """`accuracy` is the share of held-out forms that came first."""

    committee: _Committee
    reranker: Reranker
    accuracy: float

    @classmethod
    def from_pairs(cls, pairs: Sequence[Pair], words: Collection[str] = ()) -> Steps[Self]:
        """Learn to project cognates, perhaps with a word list of the second language."""
        pairs = sorted(set(pairs), key=lambda pair: key_of(" ".join(pair)))[:MOST_PAIRS]
        cuts = align_cognates(pairs)
        lessons = [Lesson(Source(word), cut) for (word, _), cut in zip(pairs, cuts, strict=True)]
        taken = {form for _, form in pairs}
        free = set(words) - taken
        share = min(_LISTED_SHARE, len(free) / len(taken))
        shown = {form for form in taken if key_of(form) % 100 < 100 * share}
        return cls.train(lessons, PROJECTION, free | shown, free)

    @classmethod
    def train(
        cls,
        lessons: Sequence[Lesson],
        templates: Templates,
        trial_words: Collection[str] = (),
        words: Collection[str] = (),
    ) -> Steps[Self]:
        """`trial_words` is the word list as the held-out lessons should meet it."""
        trials: list[Trial] = []
        for fold in range(_FOLDS):
            yield Progress(fold / (_FOLDS + 1), "Trying the model on held-out words")
            held = [key_of(lesson.source.word[:4]) % _FOLDS == fold for lesson in lessons]
            rest = [lesson for lesson, out in zip(lessons, held, strict=True) if not out]
            tried = [lesson for lesson, out in zip(lessons, held, strict=True) if out]
            if rest and tried and len(trials) < _ENOUGH_TRIALS:
                committee = _train(rest, templates, trial_words)
                found = committee.candidates([lesson.source for lesson in tried], _WIDTH)
                trials += map(Trial, found, [lesson.form for lesson in tried])
        yield Progress(_FOLDS / (_FOLDS + 1), "Learning from all the words")
        reranker = Reranker.fit(trials, _PRIOR, firmness=0.5)
        return cls(_train(lessons, templates, words), reranker, reranker.accuracy(trials))

    def predict(self, sources: Sequence[Source], *, top: int = 1) -> Steps[list[list[Prediction]]]:
        """Each source's `top` likeliest forms, or as many as are within reach."""

        def block(start: int, stop: int) -> list[list[Prediction]]:
            found = self.committee.candidates(sources[start:stop], max(top, _WIDTH))
            return [self.reranker.rank(candidates)[:top] for candidates in found]

        predictions: list[list[Prediction]] = []
        for part in in_blocks(block, len(sources), size=max(1, 2000 // max(top, _WIDTH))):
            predictions += part
            yield Progress(len(predictions) / len(sources), "Predicting forms")
        return predictions

    def project(self, words: Iterable[str], *, top: int = 1) -> Steps[list[list[Prediction]]]:
        return self.predict([Source(word) for word in words], top=top)

    def save(self, folder: Path) -> None:
        forward, backward = (transducer.arrays() for transducer in self.committee.transducers)
        parts = {"forward": forward, "backward": backward, "reranker": self.reranker.arrays()}
        save_arrays(folder, parts | {"held_out": {"accuracy": np.array([self.accuracy])}})
        words = [(word, False) for word in sorted(self.committee.listed)]
        words += [(word, True) for word in sorted(self.committee.taken)]
        save_rows(folder / "words.parquet", ("word", "taken"), words)

    @classmethod
    def load(cls, folder: Path) -> Self:
        parts, words = load_arrays(folder), load_rows(folder / "words.parquet")
        committee = _Committee(
            [Transducer.from_arrays(parts[name]) for name in ("forward", "backward")],
            [word for word, taken in words if not taken],
            [word for word, taken in words if taken],
        )
        return cls(
            committee, Reranker(**parts["reranker"]), float(parts["held_out"]["accuracy"][0])
        )


def _train(lessons: Sequence[Lesson], templates: Templates, words: Collection[str]) -> _Committee:
    sources, cuts = zip(*lessons, strict=True)

    def one_way(backward: int, _: int) -> Transducer:
        return Transducer.train(sources, cuts, templates=templates, backward=bool(backward))

    taken = {lesson.form for lesson in lessons}
    return _Committee(list(in_blocks(one_way, 2, size=1)), set(words) - taken, taken)
