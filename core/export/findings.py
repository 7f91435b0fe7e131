"""What the writers are given: words, what was decided about them, and whom to credit."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.cognates.verdicts import Pair, Verdict
from core.etymology.multiple_alignment import align_all
from core.etymology.sets import Annotation, CognateSet
from core.lexicon.entries import Word, marked_headword
from core.review.decisions import Decision, Standing
from core.text.sounds import segments

_NO_CONCEPT = "(no gloss)"
_GAP = "-"
_BOUNDARY = "+"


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
    """`decisions` are those in force, oldest first. `annotations` follow `sets`."""

    lexicon: Lexicon
    decisions: Sequence[Decision]
    standings: Mapping[Pair, Standing]
    sets: Sequence[CognateSet]
    annotations: Sequence[Annotation]

    @cached_property
    def set_numbers(self) -> dict[int, list[int]]:
        """For each word in a set, the number of each of its sets, from 1."""
        numbers = defaultdict(list)
        for number, cognates in enumerate(self.sets, start=1):
            for word in cognates.words:
                numbers[word.id].append(number)
        return dict(numbers)

    @cached_property
    def loans(self) -> dict[Pair, Standing]:
        return {pair: s for pair, s in self.standings.items() if s.verdict is Verdict.LOAN}

    def word_list(self) -> list[Word]:
        """The words that are related to another or came with a concept."""
        ids = {*self.set_numbers, *self.lexicon.concepts, *(w for p in self.loans for w in p)}
        return [self.lexicon.words[word] for word in sorted(ids)]

    def alignments(self) -> Iterator[tuple[int, Word, list[str]]]:
        """Each set's number with each of its words and that word's aligned tokens."""
        for number, cognates in enumerate(self.sets, start=1):
            rows = align_all([word.spelling for word in cognates.words])
            for word, row in zip(cognates.words, rows, strict=True):
                yield number, word, [_token(cell) if cell else _GAP for cell in row]

    def acknowledgements(self) -> list[str]:
        lines = [f"Words from {credit}" for credit in self.lexicon.credits]
        if made := [word for word in self.word_list() if word.is_model_made]:
            listed = ", ".join(f"{word.language} {marked_headword(word)}" for word in made)
            lines.append(f"Made by a model, and in no dictionary: {listed}")
        if authors := sorted({decision.author for decision in self.decisions}):
            lines.append(f"Cognate judgements by {', '.join(authors)}")
        return [" ".join(line.split()) for line in lines]


def tokens(word: Word) -> list[str]:
    return [_token(segment) for segment in segments(word.spelling)]


def _token(segment: str) -> str:
    """In an alignment a space parts tokens, a hyphen is a gap, and brackets leave columns out."""
    return _BOUNDARY if segment[0] in " -()" else segment
