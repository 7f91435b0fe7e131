"""Rebuild the weights that the default ranker starts from, out of IE-CoR's cognate sets."""

import csv
import random
from collections.abc import Iterator
from itertools import permutations

import numpy as np

from core.cognates.ranker import storage
from core.cognates.ranker.learning import (
    PRETRAINED,
    LabelledRows,
    Pretrained,
    RankerSettings,
    fine_tune,
    initial_parameters,
)
from core.cognates.ranker.matcher import Matcher
from core.cognates.ranker.words import prepare, priors_of
from core.progress import finish
from kinword.cognates.benchmark_sets import load_pair, word_lists
from kinword.home import data_folder

HELD_OUT_BRANCHES = ("Italic", "Germanic")
_SETTINGS = RankerSettings(
    fine_tuning_rounds=1, shortlist=16, negatives=8, learning_rate=0.01, pretrained=False
)
_PAIRS = 300
_SHARED_SETS = range(45, 140)
# What holds for one family holds only in part for another.
_SHRINK = 0.5
_WEIGHTS_KEPT = 50_000


def main() -> None:
    parameters = None
    for names in random.Random(0).sample(list(_related_languages()), _PAIRS):
        lists = load_pair("iecor", *names)
        words = prepare(lists.a, lists.b, priors_of(lists.a), priors_of(lists.b))
        parameters = parameters or initial_parameters(words, _SETTINGS, *map(len, words))
        steps = fine_tune(
            Matcher(words, parameters), LabelledRows(lists.cognates), _SETTINGS, seed=0
        )
        parameters = finish(steps).parameters
    weights = parameters.weights * np.float32(_SHRINK)
    weights[np.argsort(np.abs(weights), kind="stable")[:-_WEIGHTS_KEPT]] = 0
    storage.save(Pretrained(weights), PRETRAINED)
    print(f"{np.count_nonzero(weights):,} weights, {PRETRAINED.stat().st_size:,} bytes")


def _related_languages() -> Iterator[tuple[str, str]]:
    """Close enough for their cognates to be recognised, but not dialects of one language."""
    lists = word_lists("iecor")
    with (data_folder() / "iecor" / "languages.csv").open(encoding="utf-8", newline="") as stream:
        rows = [r for r in csv.DictReader(stream) if not r["Clade"].startswith(HELD_OUT_BRANCHES)]
    sets = {row["Name"]: set().union(*lists[row["Name"]].values()) for row in rows}
    return ((a, b) for a, b in permutations(sets, 2) if len(sets[a] & sets[b]) in _SHARED_SETS)


if __name__ == "__main__":
    main()
