"""Splitting, merging and annotating cognate sets.

A set is only what its pairs make it, so a split or a merge is a batch of decisions on pairs.
"""

from itertools import product

from rapidfuzz.fuzz import ratio

from core.cognates.decisions import pair_of
from core.cognates.sets import Annotation, CognateSet
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from db import annotations, decisions
from db.store import Store
from kinword.decisions.teamwork import decide_all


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
    """Confirm the likeliest pair between two sets that no colleague has decided otherwise."""
    standings = decisions.standing(store)
    options = sorted(
        ((a, b) for a, b in product(first.own_words, second.own_words) if a.id != b.id),
        key=lambda words: (
            words[0].language != words[1].language,
            ratio(*(w.spelling for w in words)),
        ),
    )
    for a, b in reversed(options):
        standing = standings.get(pair := pair_of(a.id, b.id))
        said = standing.by_author if standing else {}
        if all(v in (Verdict.COGNATE, Verdict.UNSURE) or who == author for who, v in said.items()):
            return decide_all(store, author, [(pair, Verdict.COGNATE)])
    raise KinwordError(
        "Colleagues have rejected every pair between these sets. Confirm one on Explore, "
        "then settle the disagreement on the Team page."
    )


def annotate(store: Store, author: str, cognates: CognateSet, annotation: Annotation) -> None:
    """Replace every note that the set has, or keep the first with its first word."""
    written, own = annotations.annotations(store), [word.id for word in cognates.own_words]
    annotations.annotate(store, [w for w in own if w in written] or own[:1], annotation, author)
