"""Finding the derivatives of a proposed set's members among the linked words."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from itertools import takewhile

from core.etymology.proposal.links import LIKELY, LinkGraph
from core.lexicon.entries import Word
from core.review.word_families import may_derive, stem_of

_SHORTEST_HEAD = 4  # In letters. A judgement, not tuned.


class DerivativeIndex:
    def __init__(self, graph: LinkGraph) -> None:
        self._graph = graph
        self._sorted = sorted((w.language, w.spelling.lower(), w.id) for w in graph.words.values())
        self._spellings = {word[:2] for word in self._sorted}
        self._built_on = cache(self._words_built_on)

    def of(self, base: Word, members: Iterable[Word]) -> list[int]:
        """The words built on `base` that have a likely partner built on another of the members.

        Spelling alone would find far too many.
        """
        others = (member for member in members if member.language != base.language)
        theirs = {word for x in others for word in self._built_on(x.language, x.spelling.lower())}
        return [
            word
            for word in self._built_on(base.language, base.spelling.lower())
            if any(p >= LIKELY and x in theirs for x, p in self._graph.partners(word).items())
        ]

    def _words_built_on(self, language: str, base: str) -> list[int]:
        stem, every = stem_of(base), self._sorted
        later = (every[n] for n in range(bisect_left(every, (language, stem)), len(every)))
        near = takewhile(lambda word: word[0] == language and word[1].startswith(stem), later)
        return [
            id_
            for _, spelling, id_ in near
            if may_derive(spelling, base) and not self._ends_in_a_word(language, spelling, stem)
        ]

    def _ends_in_a_word(self, language: str, spelling: str, stem: str) -> bool:
        starts = range(len(stem), len(spelling) - _SHORTEST_HEAD + 1)
        return any((language, spelling[start:]) in self._spellings for start in starts)
