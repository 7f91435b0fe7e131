"""Splitting, merging and annotating cognate sets.

A set is only what its pairs make it, so a split or a merge is a batch of decisions on pairs.
"""

from itertools import product

from rapidfuzz.fuzz import ratio

from core.cognates.compounds import parts_matched
from core.cognates.decisions import pair_of
from core.cognates.sets import Annotation, CognateSet
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.lexicon.entries import Word
from db import annotations, decisions
from db.store import Store
from kinword.decisions.teamwork import decide_all

_WORDS_COMPARED = 100


def split(
    store: Store, author: str, cognates: CognateSet, leaving: set[int], verdict: Verdict
) -> str:
    """Give the verdict to each pair that joins a leaving word to a staying one.

    Where a colleague confirmed such a pair, it becomes disputed, which also parts the set.
    """
    crossing = [(a, b) for a, b in cognates.pairs if (a in leaving) != (b in leaving)]
    if not crossing:
        raise KinwordError("Choose some of the set's words to take out, but not all.")
    return decide_all(store, author, ((pair, verdict) for pair in crossing))


def merge(store: Store, author: str, first: CognateSet, second: CognateSet) -> str:
    """Confirm the most alike pair between two sets that will in fact join them."""
    standings = decisions.standing(store)
    options = product(first.own_words[:_WORDS_COMPARED], second.own_words[:_WORDS_COMPARED])
    for a, b in sorted(options, key=_likeness, reverse=True):
        standing = standings.get(pair := pair_of(a.id, b.id))
        others = [d.verdict for d in standing.decisions if d.author != author] if standing else []
        undisputed = set(others) <= {Verdict.COGNATE, Verdict.UNSURE}
        if a != b and undisputed and _stays_whole(a, first, b) and _stays_whole(b, second, a):
            return decide_all(store, author, [(pair, Verdict.COGNATE)])
    raise KinwordError(
        "No pair can join these sets without a dispute. Confirm one on Explore, "
        "then settle the disagreement on the Team page."
    )


def annotate(store: Store, author: str, cognates: CognateSet, annotation: Annotation) -> None:
    """Replace every note that the set has, or keep the first with its first word."""
    written, own = annotations.annotations(store), [word.id for word in cognates.own_words]
    annotations.annotate(store, [w for w in own if w in written] or own[:1], annotation, author)


def _likeness(pair: tuple[Word, Word]) -> tuple[bool, float]:
    a, b = pair
    return a.language != b.language, ratio(a.spelling, b.spelling)


def _stays_whole(word: Word, cognates: CognateSet, newcomer: Word) -> bool:
    """Whether the word would still not be taken for a compound, which would part the sets."""
    linked = {other for pair in cognates.pairs if word.id in pair for other in pair} - {word.id}
    partners = [other.spelling for other in cognates.words if other.id in linked]
    return not any(parts_matched(word.spelling, [*partners, newcomer.spelling]))
