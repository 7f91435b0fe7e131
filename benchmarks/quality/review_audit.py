"""The real queue: its first cards, and cards near 50%, from whole North and Skolt dictionaries.

Verdicts come from `review_audit.tsv`, which is model-labelled. Cards that it lacks are listed.
"""

import csv
from collections import Counter
from itertools import islice
from pathlib import Path

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import print_figures
from core.lexicon.entries import Word
from core.review.queue import Order
from db.lexicon import words
from kinword.home import open_store
from kinword.review.queues import queued

CARDS = 100
VERDICTS = ("plausible", "routine", "implausible")
_LABELS = Path(__file__).with_suffix(".tsv")
_QUEUES = {"First cards": Order.ROOTS, "Cards near 50%": Order.INFORMATIVE}


def main() -> None:
    with _LABELS.open(encoding="utf-8", newline="") as stream:
        labels = {
            (r["sme"], r["sms"]): r["verdict"] for r in csv.DictReader(stream, delimiter="\t")
        }
    with fresh_home():
        kinword("fetch", "dict-sme-nob", "dict-sme-fin", "dict-sms-mul")
        kinword("train", "sme", "sms")
        queues = {name: _cards(order) for name, order in _QUEUES.items()}
    print_header("Queue", *VERDICTS, "not labelled")
    for name, cards in queues.items():
        counts = Counter(labels.get((a.spelling, b.spelling), "") for a, b in cards)
        print_figures(name, *(counts[verdict] for verdict in (*VERDICTS, "")))
    for cards in queues.values():
        for a, b in cards:
            if (a.spelling, b.spelling) not in labels:
                print(a.spelling, b.spelling, _glosses(a), _glosses(b), sep="\t")


def _cards(order: Order) -> list[tuple[Word, Word]]:
    store = open_store()
    cards = list(islice(queued(store, "sme", "sms", order), CARDS))
    found = words.words_by_id(store, [id_ for card in cards for id_ in (card.a, card.b)])
    return [(found[card.a], found[card.b]) for card in cards]


def _glosses(word: Word) -> str:
    finnish_first = sorted(word.glosses, key=lambda gloss: gloss.language != "fin")
    return ", ".join(gloss.text for gloss in finnish_first[:2])


if __name__ == "__main__":
    main()
