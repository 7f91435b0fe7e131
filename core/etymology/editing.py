"""The pairs to confirm so that two sets become one, or so that a split leaves the rest together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product

from rapidfuzz.fuzz import ratio

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.errors import KinwordError
from core.etymology.sets import CognateSet
from core.graphs import connected
from core.lexicon.entries import Word
from core.review.decisions import Standing
from core.text.compounds import parts_matched

_WORDS_COMPARED = 100  # Of each side. A judgement, to bound the time on a huge set.


def joining_pair(
    first: CognateSet, second: CognateSet, standings: Mapping[Pair, Standing], author: str
) -> tuple[Word, Word]:
    """The most alike pair between two sets that, confirmed by the author, will join them."""
    for a, b in _most_alike(first.own_words, second.own_words):
        standing = standings.get(pair_of(a.id, b.id))
        others = [d.verdict for d in standing.decisions if d.author != author] if standing else []
        undisputed = set(others) <= {Verdict.COGNATE, Verdict.UNSURE}
        if a != b and undisputed and _stays_whole(a, first, b) and _stays_whole(b, second, a):
            return a, b
    raise KinwordError(
        "No pair can join these sets without a dispute. Confirm one on Explore, "
        "then settle the disagreement on the Team page."
    )


def rejoining_pairs(
    cognates: CognateSet, leaving: Collection[int], standings: Mapping[Pair, Standing]
) -> Iterator[Pair]:
    """Pairs that join the staying words again, undecided ones rather than unsure ones.

    Parts with any other verdict between them stay apart.
    """
    staying = {word.id: word for word in cognates.words if word.id not in leaving}
    links = [(a, b) for a, b in cognates.pairs if a in staying and b in staying]
    groups = connected([*links, *((word, word) for word in staying)])
    joined, *pieces = ([staying[word] for word in group] for group in groups)

    def decided(piece: list[Word]) -> list[Standing]:
        pairs = (pair_of(a.id, b.id) for a, b in product(joined, piece))
        return [standings[pair] for pair in pairs if pair in standings]

    for piece in sorted(pieces, key=lambda piece: len(decided(piece))):
        if all(standing.verdict is Verdict.UNSURE for standing in decided(piece)):
            options = (pair_of(a.id, b.id) for a, b in _most_alike(joined, piece))
            yield min(options, key=standings.__contains__)
            joined += piece


def _most_alike(first: Sequence[Word], second: Sequence[Word]) -> list[tuple[Word, Word]]:
    options = product(first[:_WORDS_COMPARED], second[:_WORDS_COMPARED])
    return sorted(options, key=_similarity, reverse=True)


def _similarity(pair: tuple[Word, Word]) -> tuple[bool, float]:
    a, b = pair
    return a.language != b.language, ratio(a.spelling, b.spelling)


def _stays_whole(word: Word, cognates: CognateSet, newcomer: Word) -> bool:
    """Whether the word would still not be taken for a compound, which would part the sets."""
    linked = {other for pair in cognates.pairs if word.id in pair for other in pair} - {word.id}
    partners = [other.spelling for other in cognates.words if other.id in linked]
    return not any(parts_matched(word.spelling, [*partners, newcomer.spelling]))
