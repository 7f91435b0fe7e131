"""Dividing each concept's words into cognate sets, by average linkage under the decisions."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit

from core.cognates.transfer.features import Floats
from core.errors import KinwordError
from core.etymology.proposal.concepts.classifier import cognate_log_odds
from core.etymology.proposal.concepts.word_list import EncodedList, ListedForm
from core.etymology.proposal.constraints import Constraints
from core.etymology.proposal.sets import Proposal, ProposedRow, ProposedWord
from core.lexicon.entries import Word

# Two sets are joined while their pairs' mean probability is above this. Chosen on the development
# families.
_THRESHOLD = 0.35
# Memory grows with the square of a concept's words.
_MOST_WORDS = 1000
_NEAR, _FAR = 1e-6, 1e9


def concept_sets(listed: Sequence[tuple[Word, str]], decided: Constraints) -> Iterator[Proposal]:
    """Divide each concept's words into sets. A word without a cognate is a set of its own."""
    [(largest, size)] = Counter(concept for _, concept in listed).most_common(1)
    if size > _MOST_WORDS:
        raise KinwordError(
            f'The concept "{largest}" has {size:,} words, and at most {_MOST_WORDS:,} can be '
            "compared. Name fewer languages, or check the list's column of concepts."
        )
    encoded = EncodedList.of([ListedForm(w.language, concept, w.spelling) for w, concept in listed])
    for concept, log_odds in zip(encoded.concepts, cognate_log_odds(encoded), strict=True):
        words, name = [listed[row][0] for row in concept.rows], listed[concept.rows[0]][1]
        yield from _sets(words, name, concept.square(expit(log_odds)), decided)


def _sets(
    words: Sequence[Word], concept: str, related: Floats, decided: Constraints
) -> Iterator[Proposal]:
    distances = _distances([word.id for word in words], related, decided)
    labels = np.zeros(1)
    if len(words) > 1:
        tree = linkage(squareform(distances, checks=False), "average")
        labels = fcluster(tree, 1 - _THRESHOLD, "distance")
    same, related = np.equal.outer(labels, labels), (1 - distances).clip(0)
    np.fill_diagonal(related, 0)
    others = same.sum(axis=1) - 1
    # A word that is alone is so with the probability that its likeliest pair is not cognate.
    found = np.where(others, (related * same).sum(axis=1) / others.clip(1), 1 - related.max(axis=1))
    confirmed = (related == 1).any(axis=1)
    rows = [
        ProposedRow(ProposedWord(word, 1.0 if is_confirmed else probability), (), is_confirmed)
        for word, probability, is_confirmed in zip(
            words, found.tolist(), confirmed.tolist(), strict=True
        )
    ]
    for label in dict.fromkeys(labels.tolist()):
        members = (rows[n] for n in np.flatnonzero(labels == label))
        yield Proposal(tuple(sorted(members, key=lambda row: row.language)), concept)


def _distances(ids: Sequence[int], related: Floats, decided: Constraints) -> np.ndarray:
    """1 - probability, but 0 for a confirmed pair and huge for one that must stay apart.

    Average linkage then joins confirmed pairs first, and never joins across a rejected pair.
    """
    distances, places = (1 - related.astype(float)).clip(_NEAR), {x: n for n, x in enumerate(ids)}
    for partners, distance in ((decided.apart, _FAR), (decided.together, 0)):
        for word in places.keys() & partners.keys():
            distances[places[word], [places[x] for x in partners[word] if x in places]] = distance
    return distances
