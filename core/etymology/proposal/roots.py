"""Growing a set for each root from the links, with one new word for each language.

Sets are grown one at a time, as they are asked for, so a decision counts from the next card on.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from operator import mul
from statistics import fmean

from core.etymology.proposal.constraints import Constraints
from core.etymology.proposal.derivatives import DerivativeIndex
from core.etymology.proposal.links import LIKELY, LinkGraph
from core.etymology.proposal.sets import Proposal, ProposedRow, ProposedWord
from core.lexicon.entries import Word

# The weights of a word's best links to a set. One link may be chance, but the farthest members
# need not show one. Judgements, not tuned.
_LINK_WEIGHTS, _ALTERNATIVES = (3, 2, 1), 3


class RootProposer:
    """Proposes sets from a graph. Reuse it: it caches what does not depend on the decisions."""

    def __init__(self, graph: LinkGraph) -> None:
        self._graph, self._words, self._derivatives = graph, graph.words, DerivativeIndex(graph)

    def proposals(
        self, decided: Constraints, decided_words: Mapping[int, Word], *, only_open: bool = False
    ) -> Iterator[Proposal]:
        """Sets for the best seeds first, and for derivatives of earlier sets' members last.

        No undecided word is in two sets. `only_open` leaves out confirmed sets that gain no word.
        """
        taken: set[int] = set()
        derived: set[int] = set()
        roots = (seed for seed in self._graph.seeds if seed not in derived)
        rest = (seed for seed in self._graph.seeds if seed in derived)
        for seed in (seed for seed in chain(roots, rest, decided.together) if seed not in taken):
            confirmed = [decided_words[word] for word in sorted(decided.together.get(seed, ()))]
            members = self._grown(confirmed or [self._words[seed]], decided, taken)
            if len(members) > 1:
                taken.update(member.id for member in members)
                derived.update(*(self._derivatives.of(member, members) for member in members))
                if len(members) > len(confirmed) or not only_open:
                    rows = (self._row(member, members, decided) for member in members)
                    yield Proposal(tuple(sorted(rows, key=lambda row: row.language)))

    def _grown(self, members: list[Word], decided: Constraints, taken: set[int]) -> list[Word]:
        """Add the likeliest word of a language that is lacking, for as long as one is likely."""
        lacking = self._graph.languages - {member.language for member in members}
        while lacking and (found := self._candidates(members, lacking, decided)):
            best, probability = found[0]
            if probability < LIKELY:
                break
            # Where the best word is another set's, the next best is seldom right.
            lacking.remove(best.language)
            if best.id not in taken and best.id not in decided.together:
                members = [*members, best]
        return members

    def _candidates(
        self, members: Sequence[Word], languages: set[str], decided: Constraints
    ) -> list[tuple[Word, float]]:
        """The words of these languages that may join, the likeliest first.

        A word's probability is a weighted mean of its best links to the members, in which a pair
        that was compared and not linked counts as 0.
        """
        links: dict[int, list[float]] = defaultdict(list)
        for member in members:
            for word, probability in self._graph.partners(member.id).items():
                if self._words[word].language in languages:
                    links[word].append(probability)
        compared = {
            language: sum((language, x.language) in self._graph.compared for x in members)
            for language in languages
        }
        found = []
        for word in sorted(links.keys() - decided.barred_by(member.id for member in members)):
            weights = _LINK_WEIGHTS[: compared[self._words[word].language]]
            total = sum(map(mul, weights, sorted(links[word], reverse=True)))
            found.append((self._words[word], total / sum(weights)))
        return sorted(found, key=lambda candidate: -candidate[1])

    def _row(self, member: Word, members: Sequence[Word], decided: Constraints) -> ProposedRow:
        """The member with its probability and its alternatives, given the set's other members."""
        others = [other for other in members if other is not member]
        ids = {other.id for other in others}

        def proposed(word: Word, probability: float) -> ProposedWord:
            loans, derived = self._graph.loans(word.id, ids), self._derivatives.of(word, others)
            free = tuple(self._words[x] for x in derived if x not in decided.together)
            return ProposedWord(word, probability, fmean(loans) if loans else None, free)

        if member.id in decided.together:
            return ProposedRow(proposed(member, 1.0), is_confirmed=True)
        found = self._candidates(others, {member.language}, decided)
        own = next(candidate for candidate in found if candidate[0] is member)
        spare = [x for x in found if x is not own and x[0].id not in decided.together]
        return ProposedRow(proposed(*own), tuple(proposed(*x) for x in spare[:_ALTERNATIVES]))
