"""What the decisions demand of a proposal: must-link and cannot-link constraints."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from core.cognates.verdicts import Pair, Verdict
from core.graphs import neighbours_in
from core.review.decisions import Standing


@dataclass(frozen=True, eq=False)
class Constraints:
    """By a word's id: `together` has its confirmed set, and `apart` the words it may not join."""

    together: Mapping[int, frozenset[int]] = field(default_factory=dict)
    apart: Mapping[int, Sequence[int]] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        sets: Iterable[frozenset[int]],
        standings: Mapping[Pair, Standing],
        left_out: Iterable[Pair] = (),
    ) -> Self:
        """An unsure or disputed pair is kept apart too, so that nobody is asked about it again."""
        others = (pair for pair, s in standings.items() if s.verdict is not Verdict.COGNATE)
        apart = dict(neighbours_in([*others, *left_out]))
        return cls({word: ids for ids in sets for word in ids}, apart)

    def barred_by(self, members: Iterable[int]) -> set[int]:
        """The words that may not join a set with these members."""
        return {word for member in members for word in self.apart.get(member, ())}
