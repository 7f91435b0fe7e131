"""Evidence through a third language: two words that both seem cognate with one word of it."""

import numpy as np
from scipy.sparse import csr_array

from core.cognates.ranker.examples import Verdicts
from core.cognates.ranker.learning import Settings, first_parameters, guess, learn
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.words import prepare, roots_of, subset
from core.cognates.scorer import Evidence, Vocabulary
from core.progress import Steps, within

_LIKELIEST_ROOTS = 12_000
_CERTAIN_LINK = 30


def guessed_links(evidence: Evidence, settings: Settings, *, seed: int) -> Steps[csr_array]:
    """For pairs of a and b, the chance that a word of the first other language joins them."""
    third, halves = evidence.others[0], []
    for done, own in enumerate((evidence.a, evidence.b)):
        steps = _chances(own, third, evidence, settings, seed)
        halves.append((yield from within(done / 2, (done + 1) / 2, steps)))
    return csr_array(halves[0] @ halves[1].T)


def confirmed_links(evidence: Evidence) -> csr_array:
    """Pairs of a and b whose words have both been confirmed with one word of another language."""
    own = (evidence.a.language, evidence.b.language)
    ends = [
        (x, y)
        for label in evidence.labels
        if label.verdict.related
        for x, y in ((label.a, label.b), (label.b, label.a))
        if x.language in own and y.language not in own
    ]
    thirds = {y.id: number for number, (_, y) in enumerate(ends)}
    halves = []
    for side in (evidence.a, evidence.b):
        rows = side.row_of if ends else {}
        pairs = np.array([(rows[x.id], thirds[y.id]) for x, y in ends if x.id in rows], np.int32)
        shape = (len(side.words), len(ends))
        halves.append(csr_array((np.ones(len(pairs)), pairs.reshape(-1, 2).T), shape))
    return csr_array(halves[0] @ halves[1].T)


def link_odds(chances: csr_array) -> csr_array:
    odds = csr_array((_CERTAIN_LINK * chances.minimum(1)).log1p(), dtype=np.float32)
    odds.sum_duplicates()
    return odds


def _chances(
    own: Vocabulary, third: Vocabulary, evidence: Evidence, settings: Settings, seed: int
) -> Steps[csr_array]:
    """A model of the two languages' likely roots, and its best guess for each of them."""
    rows = [np.argsort(-roots_of(side), kind="stable")[:_LIKELIEST_ROOTS] for side in (own, third)]
    a, b = subset(own, rows[0]), subset(third, rows[1])
    words = prepare(a, b, roots_of(own)[rows[0]], roots_of(third)[rows[1]])
    verdicts = Verdicts.of(evidence.labels, a, b)
    matcher = Matcher(words, first_parameters(words, settings, len(third.words), len(own.words)))
    matcher = yield from learn(
        matcher, verdicts, settings, rounds=settings.adapting_rounds, seed=seed
    )
    found = guess(matcher, 0, np.arange(len(a.words), dtype=np.int32), verdicts.related, settings)
    places = (rows[0][found.pairs[:, 0]], rows[1][found.pairs[:, 1]])
    return csr_array((found.chances, places), (len(own.words), len(third.words)))
