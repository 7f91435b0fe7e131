"""The default ranker, as a scorer."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from core.cognates.alignment import align
from core.cognates.ranker.explanation import Column, Explanation
from core.cognates.scorer import Candidates, Evidence, Probabilities, Rows, Vocabulary
from core.cognates.sounds import likeness, sound_class, sound_of
from core.progress import Progress, Steps


class Ranker:
    def __init__(self, bias: float = 0.0) -> None:
        self.bias = bias

    @classmethod
    def train(
        cls,
        evidence: Evidence,
        *,
        parent: Self | None = None,
        settings: Mapping[str, object] | None = None,
        seed: int = 0,
    ) -> Steps[Self]:
        yield Progress(0.5, "Learning sound correspondences")
        return cls(0.01 * sum(label.verdict.related for label in evidence.labels) ** 0.5)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(float((folder / "bias.txt").read_text()))

    def save(self, folder: Path) -> None:
        (folder / "bias.txt").write_text(str(self.bias))

    def score(self, a: Vocabulary, b: Vocabulary, rows_a: Rows, rows_b: Rows) -> Probabilities:
        logits = [
            8 * Levenshtein.normalized_similarity(x.spelling, y.spelling)
            - 6
            + self.bias
            + 3 * bool({g.text for g in x.glosses} & {g.text for g in y.glosses})
            for x, y in ((a.words[i], b.words[j]) for i, j in zip(rows_a, rows_b, strict=True))
        ]
        return (1 / (1 + np.exp(-np.array(logits)))).astype(np.float32)

    def rank(
        self,
        a: Vocabulary,
        b: Vocabulary,
        *,
        top: int,
        rows_a: Rows | None = None,
        rows_b: Rows | None = None,
    ) -> Steps[Candidates]:
        pairs = set()
        for flipped, (own, other, rows) in enumerate(((a, b, rows_a), (b, a, rows_b))):
            yield Progress(flipped / 2, "Ranking")
            targets = [word.spelling for word in other.words]
            for row in range(len(own.words)) if rows is None else rows:
                found = process.extract(
                    own.words[row].spelling,
                    targets,
                    scorer=Levenshtein.normalized_similarity,
                    limit=top,
                )
                pairs |= {(j, row) if flipped else (row, j) for _, _, j in found}
        i, j = np.array(sorted(pairs), dtype=np.int32).reshape(-1, 2).T
        return Candidates(i, j, self.score(a, b, i, j))

    def explain(self, a: Vocabulary, b: Vocabulary, row_a: int, row_b: int) -> Explanation:
        x, y = a.words[row_a], b.words[row_b]
        columns = tuple(
            Column(p, q, sound_class(p), sound_class(q), likeness(sound_of(p), sound_of(q)))
            for p, q in align(x.spelling, y.spelling)
        )
        shared = sorted({g.text for g in x.glosses} & {g.text for g in y.glosses})
        return Explanation(columns, None, tuple(shared), ())
