"""Cognate sets: the words that confirmed pairs join."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from operator import attrgetter

from rapidfuzz.fuzz import ratio

from core.cognates.verdicts import Pair, Verdict
from core.graphs import connected, neighbours_in
from core.lexicon.entries import Word
from core.review.decisions import Standing
from core.text.compounds import parts_matched

_MIN_SIMILARITY = 55  # RapidFuzz's ratio, 0 to 100. Set on Álgu's development part and UraLex.
_IN_ORDER = attrgetter("language", "transcribed", "spelling", "pos", "homonym")


@dataclass(frozen=True, slots=True)
class CognateSet:
    """Words that are inherited from one word, in order of language and spelling.

    `compounds` are the members whose other parts are in other sets. `conflicts` are pairs of
    members that stand as unrelated or as loans. `loans` join a member to a word outside.
    """

    words: tuple[Word, ...]
    ids: frozenset[int]
    pairs: tuple[Pair, ...]
    compounds: frozenset[int] = frozenset()
    conflicts: tuple[Pair, ...] = ()
    loans: tuple[Pair, ...] = ()


def unlike_words(reflexes: Sequence[Word]) -> tuple[Word, Word] | None:
    """Two reflexes of one language that begin differently: a sign that two roots are joined."""
    for a, b in pairwise(reflexes):
        if a.language == b.language and a.transcribed == b.transcribed:
            x, y = a.spelling.lower(), b.spelling.lower()
            if x[0] != y[0] or ratio(x[: len(y)], y[: len(x)]) < _MIN_SIMILARITY:
                return a, b
    return None


def cognate_sets(standings: Mapping[Pair, Standing], words: Mapping[int, Word]) -> list[CognateSet]:
    """The sets that pairs confirmed as cognate form. Neither a loan nor a compound joins two."""
    confirmed = [pair for pair, s in standings.items() if s.verdict is Verdict.COGNATE]
    parts = _compound_parts(confirmed, words)
    # A compound is a node for each of its parts. Any other word is a node by its id alone.
    links = [(parts.get((a, b), a), parts.get((b, a), b)) for a, b in confirmed]
    groups = connected(links)
    group_of = {node: number for number, group in enumerate(groups) for node in group}
    pairs: list[list[Pair]] = [[] for _ in groups]
    for pair, (node, _) in zip(confirmed, links, strict=True):
        pairs[group_of[node]].append(pair)
    return _assembled(pairs, standings, words)


def _compound_parts(confirmed: Sequence[Pair], words: Mapping[int, Word]) -> dict[Pair, Hashable]:
    """By (compound, partner), the graph node of the later part that the partner matches."""
    parts: dict[Pair, Hashable] = {}
    for word, partners in neighbours_in(confirmed).items():
        if len(partners) > 1:
            starts = parts_matched(words[word].spelling, [words[p].spelling for p in partners])
            if any(starts):
                later = zip(partners, starts, strict=True)
                parts |= {(word, partner): (word, start) for partner, start in later if start}
    return parts


def _assembled(
    pairs: Sequence[list[Pair]], standings: Mapping[Pair, Standing], words: Mapping[int, Word]
) -> list[CognateSet]:
    members = [frozenset(chain.from_iterable(within)) for within in pairs]
    sets_of_word: dict[int, list[int]] = defaultdict(list)
    for number, ids in enumerate(members):
        for word in ids:
            sets_of_word[word].append(number)
    compounds = frozenset(word for word, numbers in sets_of_word.items() if len(numbers) > 1)
    conflicts: dict[int, list[Pair]] = defaultdict(list)
    loans: dict[int, list[Pair]] = defaultdict(list)
    for pair, standing in standings.items():
        if standing.verdict is Verdict.UNRELATED or standing.verdict is Verdict.LOAN:
            for number in {*sets_of_word.get(pair[0], ()), *sets_of_word.get(pair[1], ())}:
                if members[number].issuperset(pair):
                    conflicts[number].append(pair)
                elif standing.verdict is Verdict.LOAN:
                    loans[number].append(pair)
    return [
        CognateSet(
            tuple(sorted([words[word] for word in ids], key=_IN_ORDER)),
            ids,
            tuple(pairs[number]),
            compounds & ids,
            tuple(conflicts.get(number, ())),
            tuple(loans.get(number, ())),
        )
        for number, ids in enumerate(members)
    ]
