"""The speed of `kinword order`, and of the neural planner's question to a model.

`benchmarks.quality.ordering` times the training.
"""

import json
import time
from statistics import median

from benchmarks.data import ons
from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.speed.timing import time_command
from core.ordering.archive import paragraphs_of
from core.ordering.orderer import SHIPPED
from kinword.home import open_store
from kinword.ordering.models import load_orderer

PARAGRAPHS = 300
SENTENCES = 60


def main() -> None:
    paragraphs = paragraphs_of(ons.split()[1])
    short = [text for paragraph in paragraphs for text in paragraph if len(text.split()) <= 20]
    print_header("Model", "Task", "Time and peak memory")
    with fresh_home() as home:
        lists = home / "lists.jsonl"
        lists.write_text("\n".join(map(json.dumps, paragraphs[:PARAGRAPHS])), encoding="utf-8")
        for name in SHIPPED:
            cost = time_command("order", lists, "--model", name)
            print_row(name, f"`kinword order`, {PARAGRAPHS} paragraphs", cost)
            orderer = load_orderer(open_store(), name)
            for state in ("new", "remembered"):
                seconds = []
                for first in range(0, 7 * SENTENCES, SENTENCES):
                    start = time.perf_counter()
                    orderer.precedence(short[first : first + SENTENCES])
                    seconds.append(time.perf_counter() - start)
                task = f"All pairs of {SENTENCES} {state} sentences"
                print_row(name, task, f"{median(seconds):.3f} s")


if __name__ == "__main__":
    main()
