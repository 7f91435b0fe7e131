"""Twenty reviewers decide at once while the real worker ranks North against Skolt Sami.

Reviewers are threads of one process, as the app's sessions are. Each claims cards, stores a
decision and reads the standings. Usage: python -m benchmarks.speed.load
"""

import os
import random
import tempfile
import time
from concurrent import futures
from pathlib import Path
from threading import Barrier

import numpy as np

from benchmarks.markdown import print_header, print_row
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.progress import finish
from core.review.decisions import Decision
from db import runs
from db.lexicon import words
from db.review import card_leases, decisions
from db.review.decision_cache import decision_cache
from db.runs import State
from db.store import Store
from kinword import catalogue
from kinword.catalogue.installing import install
from kinword.cognates.ranking import RankingJob
from kinword.jobs.supervision import supervised_worker
from tests.support.running_app import wait_until

REVIEWERS = 20
DECISIONS_EACH = 20
CARDS_HELD = 10


def is_ranking(store):
    return bool(runs.history(store, RankingJob.kind, states=[State.RUNNING], limit=1))


def review(store, number, ids, wait):
    """For each decision: its uid and the seconds until it was on disk, or None on an error."""
    chance, name, results = random.Random(number), f"Reviewer {number}", []
    for _ in range(DECISIONS_EACH):
        cards = [tuple(map(chance.choice, ids)) for _ in range(CARDS_HELD)]
        wait(chance)
        decision = Decision(*cards[0], chance.choice(list(Verdict)), name)
        try:
            start = time.perf_counter()
            decisions.record(store, [decision])
            results.append((decision.uid, time.perf_counter() - start))
            decisions.standing(store, "sme", "sms")
            card_leases.acquire(store, name, cards[1:])
        except KinwordError as error:
            print(error)
            results.append(None)
    return results


def measure(store, title, wait):
    ids = [[word.id for word in words.words(store, code)] for code in ("sme", "sms")]
    wait_until(lambda: is_ranking(store), seconds=600)
    with futures.ThreadPoolExecutor(REVIEWERS) as pool:
        reviews = [pool.submit(review, store, n, ids, wait) for n in range(REVIEWERS)]
        busy = [is_ranking(store)]
        while futures.wait(reviews, timeout=0.25).not_done:
            busy.append(is_ranking(store))
    results = [result for own in reviews for result in own.result()]
    uids, seconds = zip(*filter(None, results), strict=True)
    lost = set(uids) - {decision.uid for decision in decision_cache(Store.open(store.home)).log}
    times = (f"{1000 * np.percentile(seconds, p):.0f}" for p in (50, 95, 100))
    counts = len(uids), results.count(None), len(lost)
    print_row(title, *counts, *times, f"{np.mean(busy):.0%}")


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["KINWORD_HOME"] = home
        store = Store.open(Path(home))
        for name in ("dict-sme-nob", "dict-sms-mul"):
            finish(install(store, catalogue.data_set(name)))
        print_header(
            "Pace",
            "Stored",
            "Errors",
            "Lost",
            "Median, ms",
            "p95, ms",
            "Most, ms",
            "Worker ranking",
        )
        together = Barrier(REVIEWERS)
        with supervised_worker():
            measure(store, "Two a second each", lambda chance: time.sleep(chance.random()))
            measure(store, "All in the same instant", lambda _: together.wait(timeout=120))
            measure(store, "Without a pause", lambda _: None)


if __name__ == "__main__":
    main()
