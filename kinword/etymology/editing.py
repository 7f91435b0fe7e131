"""Splitting, merging and annotating cognate sets.

A set is only what its pairs make it, so a split or a merge is a batch of decisions on pairs.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from rapidfuzz.fuzz import ratio

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.errors import KinwordError
from core.etymology.sets import Annotation, CognateSet
from core.graphs import connected
from core.lexicon.entries import Word
from core.review.decisions import Standing
from core.text.compounds import parts_matched
from db import etymology
from db.review import decisions
from db.store import Store
from kinword.review.teamwork import decide_all

_WORDS_COMPARED = 100  # Of each side. A judgement, to bound the time on a huge set.


def split(
    store: Store, author: str, cognates: CognateSet, leaving: set[int], verdict: Verdict
) -> str:
    """Give the verdict to each pair that joins a leaving word to a staying one.

    Where a colleague confirmed such a pair, it becomes disputed, which also parts the set.
    Staying words that only a leaving one held together are confirmed with each other.
    """
    crossing = [(a, b) for a, b in cognates.pairs if (a in leaving) != (b in leaving)]
    if not crossing:
        raise KinwordError("Choose some of the set's words to take out, but not all.")
    rejoining = _rejoining(cognates, leaving, decisions.standing(store))
    verdicts = dict.fromkeys(crossing, verdict) | dict.fromkeys(rejoining, Verdict.COGNATE)
    return decide_all(store, author, verdicts.items())


def merge(store: Store, author: str, first: CognateSet, second: CognateSet) -> str:
    """Confirm the most alike pair between two sets that will in fact join them."""
    standings = decisions.standing(store)
    for a, b in _most_alike(first.own_words, second.own_words):
        standing = standings.get(pair := pair_of(a.id, b.id))
        others = [d.verdict for d in standing.decisions if d.author != author] if standing else []
        undisputed = set(others) <= {Verdict.COGNATE, Verdict.UNSURE}
        if a != b and undisputed and _stays_whole(a, first, b) and _stays_whole(b, second, a):
            return decide_all(store, author, [(pair, Verdict.COGNATE)])
    raise KinwordError(
        "No pair can join these sets without a dispute. Confirm one on Explore, "
        "then settle the disagreement on the Team page."
    )


def annotation_of(
    store: Store, cognates: CognateSet, standings: Mapping[Pair, Standing]
) -> Annotation:
    return cognates.annotation(etymology.annotations(store), standings)


def annotate(store: Store, author: str, cognates: CognateSet, annotation: Annotation) -> None:
    """Replace every note that the set has, or keep the first with its first word."""
    written, own = etymology.annotations(store), [word.id for word in cognates.own_words]
    etymology.annotate(store, [w for w in own if w in written] or own[:1], annotation, author)


def _rejoining(
    cognates: CognateSet, leaving: set[int], standings: Mapping[Pair, Standing]
) -> Iterator[Pair]:
    """Pairs that join the staying words again. Parts with a verdict between them stay apart."""
    staying = {word.id: word for word in cognates.words if word.id not in leaving}
    links = [(a, b) for a, b in cognates.pairs if a in staying and b in staying]
    groups = connected([*links, *((word, word) for word in staying)])
    joined, *pieces = ([staying[word] for word in group] for group in groups)
    for piece in pieces:
        if not any(pair_of(a.id, b.id) in standings for a, b in product(joined, piece)):
            a, b = _most_alike(joined, piece)[0]
            joined += piece
            yield pair_of(a.id, b.id)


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
