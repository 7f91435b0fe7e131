"""South to Skolt Sami from those two lists alone, before and after answering the default queue.

Only words whose cognates are in Álgu's training part are dealt. The reviewer confirms what Álgu
lists and rejects everything else, true cognates that it lacks included. MAR is on the other part.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store, spelt
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import NO_ROWS, print_figures, scorer_recalls
from benchmarks.quality.lingpy_peers import Peer
from benchmarks.quality.options import option_parser
from core.cognates.ranker import Ranker
from core.cognates.ranking import Candidate, Ranking
from core.cognates.scorer import Evidence, Label, Rows, Scorer
from core.cognates.verdicts import Pair, Verdict, pair_of
from core.progress import finish
from core.review.deck import make_deck
from core.review.queue import DecidedPairs, Order, by_probability, from_deck
from kinword.cognates.training import CANDIDATES_PER_WORD, train_and_check

RETRAIN_EVERY = 100
# The peers take seconds a word.
PEER_WORDS = 40


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--languages", nargs=2, default=("sma", "sms"), choices=algu.LANGUAGES)
    parser.add_argument("--glosses", action="store_true")
    parser.add_argument("--answers", type=int, default=300)
    parser.add_argument("--order", type=Order, default=Order.ROOTS, choices=list(Order))
    options = parser.parse_args()
    key, parts = tuple(sorted(options.languages)), algu.split(options.split)
    with algu_store(key, glosses=options.glosses) as store:
        evidence = Evidence(*map(store.vocabulary, key))
        known, test = (store.rows(key, part[key]) for part in (parts.train, parts.test))

    def report(title: str, scorer: Scorer, labels: object, most_words: int | None = None) -> None:
        a, b = evidence.a, evidence.b
        recalls = scorer_recalls(scorer, a, b, test, top=10, most_words=most_words, sides=[0])
        print_figures(title, labels, most_words or len(set(test[:, 0])), *recalls[:2])

    print_header("System", "Answers (cognates)", "Words", "MAR@1", "MAR@10")
    model = checked = None
    while True:
        trained = finish(train_and_check(Ranker, evidence, in_use=checked, afresh=False, seed=0))
        if trained.model:
            model, checked = trained.model, trained.checked
        found = sum(label.verdict.related for label in evidence.labels)
        answers = f"{len(evidence.labels)} ({found})"
        report("Kinword" if trained.model else "Kinword, new model not used", model, answers)
        if options.peers:
            report("Kinword", model, answers, PEER_WORDS)
        new = len(evidence.labels) < options.answers and _answers(
            model, evidence, known, options.order
        )
        if not new:
            break
        evidence = replace(evidence, labels=[*evidence.labels, *new])
    if options.peers:
        synonyms = spelt(key, np.random.default_rng(0).permutation(parts.train[key])[:300])
        report("SCA", Peer(), 0, PEER_WORDS)
        report("LexStat, known cognates as concepts", Peer(synonyms), len(synonyms), PEER_WORDS)


def default_queue(
    model: Ranker, evidence: Evidence, rows: Rows, limit: int, order: Order = Order.ROOTS
) -> Sequence[Candidate]:
    """The next undecided pairs that Review would deal for these `rows` of the first language."""
    a, b = evidence.a, evidence.b
    found = finish(model.rank(a, b, top=CANDIDATES_PER_WORD, rows_a=rows, rows_b=NO_ROWS))
    ranking = Ranking.of(found, a, b, model)
    decided = {pair_of(label.a.id, label.b.id) for label in evidence.labels}

    def is_open(pair: Pair) -> bool:
        return pair not in decided

    if not order.needs_deck:
        cards = by_probability(ranking, order, is_open=is_open, shown=len(decided))
        return list(islice(cards, limit))
    verdicts = DecidedPairs(
        confirmed=[(x.a, x.b) for x in evidence.labels if x.verdict.related],
        rejected=[(x.a, x.b) for x in evidence.labels if not x.verdict.related],
    )
    deck = make_deck(ranking, a, b, order, ranker=model, decided=decided)
    return list(islice(from_deck(deck, verdicts, is_open=is_open), limit))


def _answers(model: Ranker, evidence: Evidence, known: Rows, order: Order) -> list[Label]:
    a, b = evidence.a, evidence.b
    cards = default_queue(model, evidence, np.unique(known[:, 0]), RETRAIN_EVERY, order)
    words = {word.id: word for word in (*a.words, *b.words)}
    cognates = {(a.words[i].id, b.words[j].id) for i, j in known}
    verdicts = {True: Verdict.COGNATE, False: Verdict.UNRELATED}
    return [Label(words[c.a], words[c.b], verdicts[(c.a, c.b) in cognates]) for c in cards]


if __name__ == "__main__":
    main()
