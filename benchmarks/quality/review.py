"""A simulated review of North Sami words that have a known Skolt cognate, starting from no labels.

The reviewer confirms what Álgu lists and rejects everything else, true cognates that it lacks
included. Cards come from the training part of Álgu, and MAR@10 is measured on the test part.
"""

from dataclasses import replace

import numpy as np

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import NO_ROWS, print_figures, scorer_recalls
from core.cognates.ranker import Ranker
from core.cognates.ranking import Ranking
from core.cognates.scorer import Evidence, Label, Rows, Scorer
from core.cognates.verdicts import Verdict, pair_of
from core.progress import finish
from core.review.queue import Order, next_cards
from kinword.cognates.training import CANDIDATES_PER_WORD, train_and_check

LANGUAGES = ("sme", "sms")
CARDS, RETRAIN_EVERY = 500, 50


def main() -> None:
    with algu_store(LANGUAGES, glosses=True) as store:
        evidence = Evidence(*map(store.vocabulary, LANGUAGES))
        parts = algu.split()
        known, test = (store.rows(LANGUAGES, part[LANGUAGES]) for part in (parts.train, parts.test))
    print_header("Cards", "Known cognates", "MAR@1", "MAR@10", "The new model")
    model = checked = None
    while True:
        trained = finish(train_and_check(Ranker, evidence, in_use=checked, afresh=False, seed=0))
        if trained.model:
            model, checked = trained.model, trained.checked
        at_1, at_10, _ = scorer_recalls(model, evidence.a, evidence.b, test, top=10)
        found = sum(label.verdict.related for label in evidence.labels)
        print_figures(len(evidence.labels), found, at_1, at_10, trained.message)
        if len(evidence.labels) >= CARDS:
            return
        evidence = replace(evidence, labels=[*evidence.labels, *_review(model, evidence, known)])


def _review(model: Scorer, evidence: Evidence, known: Rows) -> list[Label]:
    a, b = evidence.a, evidence.b
    steps = model.rank(a, b, top=CANDIDATES_PER_WORD, rows_a=np.unique(known[:, 0]), rows_b=NO_ROWS)
    decided = {pair_of(label.a.id, label.b.id) for label in evidence.labels}
    cards = next_cards(
        Ranking.of(finish(steps), a, b),
        Order.LIKELY,
        limit=RETRAIN_EVERY,
        is_open=lambda pair: pair not in decided,
        shown=len(decided),
    )
    words = {word.id: word for word in (*a.words, *b.words)}
    cognates = {(a.words[i].id, b.words[j].id) for i, j in known}
    verdicts = {True: Verdict.COGNATE, False: Verdict.UNRELATED}
    return [Label(words[c.a], words[c.b], verdicts[(c.a, c.b) in cognates]) for c in cards]


if __name__ == "__main__":
    main()
