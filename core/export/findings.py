"""What the writers are given: words, what was decided about them, and whom to credit."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.cognates.verdicts import Pair, Verdict
from core.etymology.etymon import Etymon
from core.etymology.multiple_alignment import align_etymon
from core.etymology.sources import Source
from core.lexicon.entries import Word, marked_headword
from core.review.decisions import Decision, Standing

GAP = "-"

_NO_CONCEPT = "(no gloss)"
_NOT_IN_TOKENS = re.compile("[ ()-]+")


@dataclass(frozen=True, slots=True)
class Credit:
    """A dictionary that exported words came from."""

    id: int
    name: str
    credit: str = ""
    licence: str = ""

    def __str__(self) -> str:
        details = ", ".join(filter(None, (self.credit, self.licence)))
        return f"{self.name} ({details})" if details else self.name


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Words with their glosses, and where each came from."""

    words: Mapping[int, Word]
    sources: Mapping[int, Sequence[Credit]]
    concepts: Mapping[int, Sequence[str]]

    @cached_property
    def credits(self) -> list[Credit]:
        return sorted({c for own in self.sources.values() for c in own}, key=lambda c: c.id)

    def meanings(self, word: Word) -> Sequence[str]:
        """Its concepts. Word-list formats need one, so a dictionary's word has its first gloss."""
        return self.concepts.get(word.id) or [word.glosses[0].text if word.glosses else _NO_CONCEPT]


@dataclass(frozen=True, eq=False)
class Findings:
    """`decisions` are those in force, oldest first. `etymons` are in order of number.

    `split` divides a word into sound units.
    """

    lexicon: Lexicon
    decisions: Sequence[Decision]
    standings: Mapping[Pair, Standing]
    etymons: Sequence[Etymon]
    bibliography: Mapping[str, Source]
    split: Callable[[Word], Sequence[str]]

    @cached_property
    def set_numbers(self) -> dict[int, list[int]]:
        """For each sure reflex, the numbers of its etymons. Only a compound has several."""
        numbers = defaultdict(list)
        for etymon in self.etymons:
            for word in etymon.reflexes:
                numbers[word.id].append(etymon.number)
        return dict(numbers)

    @cached_property
    def loans(self) -> dict[Pair, Standing]:
        return {pair: s for pair, s in self.standings.items() if s.verdict is Verdict.LOAN}

    def within_etymons(self) -> Iterator[tuple[Pair, Standing]]:
        """The pairs of members of one etymon on which the team has a verdict."""
        numbers = defaultdict(set)
        for etymon in self.etymons:
            for word in etymon.ids:
                numbers[word].add(etymon.number)
        for (a, b), standing in self.standings.items():
            if standing.verdict and not numbers[a].isdisjoint(numbers[b]):
                yield (a, b), standing

    def word_list(self) -> list[Word]:
        """The words that are in an etymon or came with a concept."""
        ids = set(self.lexicon.concepts).union(*(etymon.ids for etymon in self.etymons))
        return [self.lexicon.words[word] for word in sorted(ids)]

    def tokens(self, word: Word) -> list[str]:
        return [_token(unit) for unit in self.split(word)]

    def aligned_tokens(self, etymon: Etymon) -> dict[int, list[str]]:
        """A row for each reflex, by word id, as the etymon's page shows it."""
        rows = align_etymon(etymon, self.split).items()
        return {id_: [_token(cell) if cell else GAP for cell in row] for id_, row in rows}

    def acknowledgements(self) -> list[str]:
        lines = [f"Words from {credit}" for credit in self.lexicon.credits]
        if made := [word for word in self.word_list() if word.is_model_made]:
            listed = ", ".join(f"{word.language} {marked_headword(word)}" for word in made)
            lines.append(f"Made by a model, and in no dictionary: {listed}")
        if authors := sorted({decision.author for decision in self.decisions}):
            lines.append(f"Cognate judgements by {', '.join(authors)}")
        return [" ".join(line.split()) for line in lines]


def _token(cell: str) -> str:
    """In an alignment a space parts tokens, a hyphen is a gap, and brackets leave columns out."""
    return _NOT_IN_TOKENS.sub("+", cell)
