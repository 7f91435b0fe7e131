"""What a reviewer answered to a root card, and the etymon and pairs that follow from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import Literal

from core.cognates.verdicts import Pair, pair_of
from core.etymology.etymon import Etymon, Member, Role
from core.lexicon.entries import Word


@dataclass(frozen=True, slots=True)
class TickedWord:
    word: int
    is_loan: bool = False
    is_doubtful: bool = False
    derivatives: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class AnsweredRow:
    """The ids of the row's `candidates`, best first, and the one that was left ticked, if any."""

    candidates: tuple[int, ...]
    ticked: TickedWord | None
    is_confirmed: bool = False

    @property
    def left_out(self) -> list[int]:
        """The candidates not to propose for this set again.

        There are none if the best word was kept as a sure reflex, since its language is then
        filled.
        """
        kept = self.ticked
        if kept and kept.word == self.candidates[0] and not (kept.is_loan or kept.is_doubtful):
            return []
        return [word for word in self.candidates if not kept or word != kept.word]


@dataclass(frozen=True, slots=True)
class RootAnswer:
    """`seen` has, for each candidate that was in an etymon when dealt, that etymon's words."""

    uid: str
    author: str
    outcome: Literal["accept", "unrelated"]
    rows: tuple[AnsweredRow, ...]
    seen: Mapping[int, frozenset[int]]
    note: str = ""

    @property
    def ticked(self) -> list[TickedWord]:
        return [row.ticked for row in self.rows if row.ticked]

    @property
    def ids(self) -> set[int]:
        derivatives = (word for ticked in self.ticked for word in ticked.derivatives)
        return {*derivatives, *(word for row in self.rows for word in row.candidates)}

    def etymon(self, words: Mapping[int, Word]) -> Etymon | None:
        """The etymon to save. None for a rejected card, or for one word without a note."""
        members = {member.word.id: member for member in self._members(words)}
        if self.outcome != "accept" or not members or (len(members) == 1 and not self.note):
            return None
        first, *others = members.values()
        if not any(member.is_sure_reflex for member in members.values()):
            first = Member(first.word)  # Loans and doubts need a word to be relative to.
        return Etymon((first, *others), note=self.note)

    def unrelated_pairs(self) -> list[Pair]:
        """The pairs of ticked words on a rejected card, unless both were confirmed before."""
        rows = [row for row in self.rows if row.ticked and self.outcome == "unrelated"]
        return [
            pair_of(x.ticked.word, y.ticked.word)
            for x, y in combinations(rows, 2)
            if x.ticked and y.ticked and not (x.is_confirmed and y.is_confirmed)
        ]

    def left_out_pairs(self) -> list[Pair]:
        """The pairs of a kept and a left-out word. They get no verdict, but are not dealt again."""
        kept = [ticked.word for ticked in self.ticked] or [row.candidates[0] for row in self.rows]
        left_out = (word for row in self.rows for word in row.left_out)
        return sorted({pair_of(a, b) for a, b in product(left_out, kept) if a != b})

    def _members(self, words: Mapping[int, Word]) -> Iterator[Member]:
        for ticked in self.ticked:
            role = Role.LOAN if ticked.is_loan else Role.REFLEX
            yield Member(words[ticked.word], role, doubtful=ticked.is_doubtful)
            for derivative in ticked.derivatives:
                yield Member(words[derivative], Role.DERIVATIVE, ticked.word)
