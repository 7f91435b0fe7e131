"""Reading the tags back from a form, so that a form which signals other tags can be passed over."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.forms.examples import Cell, Example
from core.forms.letters import shared_start
from core.forms.tags import Tags, with_parts

_RIDGE = 0.3
_MOST_EXAMPLES = 1000


class TagReader:
    """Ridge regression from the letters of a form's ending to each tag."""

    def __init__(self, examples: Sequence[Example]) -> None:
        examples = examples[:: -(-len(examples) // _MOST_EXAMPLES)]
        self.tags = sorted({tag for example in examples for tag in with_parts(example.tags)})
        pieces = sorted({piece for lemma, form, _ in examples for piece in _pieces(lemma, form)})
        self.columns = {piece: column for column, piece in enumerate(pieces)}
        seen = np.zeros((len(examples), len(pieces)))
        for row, (lemma, form, _) in zip(seen, examples, strict=True):
            columns, value = self._look(lemma, form)
            row[columns] = value
        wanted = np.array([self._wanted(example.tags) for example in examples])
        self.usual = wanted.mean(axis=0)
        likeness = seen @ seen.T + _RIDGE * np.eye(len(seen))
        self.weights = seen.T @ np.linalg.solve(likeness, wanted - self.usual)

    def signals(self, cell: Cell, forms: Sequence[str]) -> list[NDArray[np.float64]]:
        """How strongly each form signals the cell's tags, and how strongly any tags."""
        looks = [self._look(cell.lemma, form) for form in forms]
        read = np.array([self.weights[columns].sum(axis=0) * value for columns, value in looks])
        return [read @ (self._wanted(cell.tags) - self.usual), (read**2).sum(axis=1)]

    def _wanted(self, tags: Tags) -> NDArray[np.float64]:
        return np.array([tag in with_parts(tags) for tag in self.tags], float)

    def _look(self, lemma: str, form: str) -> tuple[list[int], float]:
        pieces = _pieces(lemma, form)
        return sorted(self.columns[p] for p in pieces if p in self.columns), len(pieces) ** -0.5


def _pieces(lemma: str, form: str) -> set[str]:
    changed = form[max(0, shared_start(lemma, form) - 1) :] + "\n"
    particle = form.partition(" ")[0] if form[0] != lemma[0] else ""
    return {
        *(changed[at : at + size] for size in (1, 2, 3) for at in range(len(changed) - size + 1)),
        *(form[-size:] + "\n" for size in (1, 2, 3, 4)),
        f"particle {particle}",
        f"lemma {lemma[-1:]}",
        f"lemma {lemma[-2:]}",
        f"same {lemma == form}",
    }
