"""Growing a set for each root from the links, with one new word for each language.

Sets are grown one at a time, as they are asked for, so the next cards cost the same after a
decision as before it.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import chain, takewhile
from statistics import fmean

from core.etymology.proposal.constraints import Constraints
from core.etymology.proposal.links import LinkGraph
from core.etymology.proposal.sets import Proposal, ProposedRow, ProposedWord
from core.lexicon.entries import Word
from core.review.word_families import extends, stem_of

_LIKELY = 0.5
_ALTERNATIVES = 3


class RootProposer:
    """Keep one for as long as its graph holds: it remembers what no decision changes."""

    def __init__(self, graph: LinkGraph) -> None:
        self._graph, self._words = graph, graph.words
        self._spellings = sorted((w.language, _spelt(w), w.id) for w in graph.words.values())
        self._extensions = cache(self._words_extending)

    def proposals(self, decided: Constraints, *, only_open: bool = False) -> Iterator[Proposal]:
        """Disjoint sets, the best roots first. A root's derivatives form their own sets last."""
        taken: set[int] = set()
        derived: set[int] = set()
        first = (seed for seed in self._graph.seeds if seed not in derived)
        for seed in chain(first, (seed for seed in self._graph.seeds if seed in derived)):
            if seed in taken:
                continue
            confirmed = self._words.keys() & decided.together.get(seed, ())
            members = self._grown(sorted(confirmed) or [seed], decided, taken)
            if len(members) > 1:
                taken.update(members)
                derived.update(*(self._derivatives(member, members) for member in members))
                if len(members) > len(confirmed) or not only_open:
                    yield self._proposal(members, decided)

    def _grown(self, members: list[int], decided: Constraints, taken: set[int]) -> list[int]:
        """Add the likeliest word of a language that is lacking, for as long as one is likely."""
        closed = {self._words[member].language for member in members}
        found = self._candidates(members, decided)
        while open_ := [word for word in found if self._words[word].language not in closed]:
            if found[best := open_[0]] < _LIKELY:
                break
            # Where the best word is another set's, the next best is seldom right.
            closed.add(self._words[best].language)
            if best not in taken and best not in decided.together:
                members = [*members, best]
                found = self._candidates(members, decided)
        return members

    def _candidates(self, members: Collection[int], decided: Constraints) -> dict[int, float]:
        """The probability of each word that may join these, the likeliest first."""
        links: dict[int, list[float]] = defaultdict(list)
        for member in members:
            for word, probability in self._graph.partners(member).items():
                links[word].append(probability)
        allowed = links.keys() - decided.barred_by(members)
        found = ((word, membership(links[word], len(members))) for word in allowed)
        return dict(sorted(found, key=lambda item: (-item[1], item[0])))

    def _proposal(self, members: Sequence[int], decided: Constraints) -> Proposal:
        rows = (self._row(member, members, decided) for member in members)
        return Proposal(tuple(sorted(rows, key=lambda row: row.language)))

    def _row(self, member: int, members: Sequence[int], decided: Constraints) -> ProposedRow:
        others = [other for other in members if other != member]

        def proposed(word: int, probability: float) -> ProposedWord:
            loans = self._graph.loans(word, others)
            free = (x for x in self._derivatives(word, others) if x not in decided.together)
            derivatives = tuple(self._words[x] for x in free if x not in members)
            loan = fmean(loans) if loans else None
            return ProposedWord(self._words[word], probability, loan, derivatives)

        if member in decided.together:
            return ProposedRow(proposed(member, 1.0), is_confirmed=True)
        found, language = self._candidates(others, decided), self._words[member].language
        rivals = [
            word
            for word in found
            if self._words[word].language == language
            and word != member
            and word not in decided.together
        ]
        alternatives = tuple(proposed(word, found[word]) for word in rivals[:_ALTERNATIVES])
        return ProposedRow(proposed(member, found[member]), alternatives)

    def _derivatives(self, base: int, members: Sequence[int]) -> list[int]:
        """The words that extend `base` and have a likely partner that extends another member."""
        theirs = {word for member in members if member != base for word in self._extensions(member)}
        return [
            word
            for word in self._extensions(base)
            if any(p >= _LIKELY and x in theirs for x, p in self._graph.partners(word).items())
        ]

    def _words_extending(self, base: int) -> list[int]:
        language, spelling = self._words[base].language, _spelt(self._words[base])
        stem, every = stem_of(spelling), self._spellings
        later = (every[n] for n in range(bisect_left(every, (language, stem)), len(every)))
        near = takewhile(lambda word: word[0] == language and word[1].startswith(stem), later)
        return [id_ for _, other, id_ in near if extends(other, spelling)]


def membership(links: Sequence[float], members: int) -> float:
    """The probability that a word belongs to a set, from its links to some of the members."""
    return sum(sorted(links)[-2:]) / min(members, 2)


def _spelt(word: Word) -> str:
    return word.spelling.lower()
