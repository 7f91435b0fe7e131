"""Cognate sets within concepts, beside LingPy's LexStat-Infomap, for families left out of training.

Each list of `cognate-lists` goes through `import` and `propose --by-concept` in a fresh store.
Usage: python -m benchmarks.quality.sets [FAMILY...]
"""

import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.data.families import FAMILIES, SPLITS, Doculect, Form, doculects
from benchmarks.fresh_store import fresh_home, kinword, write_table
from benchmarks.markdown import print_header, print_row
from benchmarks.quality.lexstat_infomap import lexstat_infomap
from benchmarks.weights.concepts import family_left_out


class SetFigures(NamedTuple):
    peer: float
    ours: float
    peer_seconds: float
    our_seconds: float


def b_cubed_f(true: Sequence[Hashable], found: Sequence[Hashable]) -> float:
    """The harmonic mean of the words' mean precision and mean recall (Bagga and Baldwin 1998)."""
    both, true_sizes, found_sizes = (
        Counter(zip(true, found, strict=True)),
        Counter(true),
        Counter(found),
    )
    precision = sum(n * n / found_sizes[own] for (_, own), n in both.items()) / len(true)
    recall = sum(n * n / true_sizes[own] for (own, _), n in both.items()) / len(true)
    return 2 * precision * recall / (precision + recall)


def proposed(forms: Sequence[tuple[str, Form]]) -> tuple[list[Hashable], float]:
    """Each form's set, and the processor seconds. A form that is not printed is a set alone."""
    with fresh_home() as home:
        rows = [(code, form.concept, form.segments) for code, form in forms]
        table = write_table(home / "list.tsv", ["language", "concept", "ipa"], rows)
        start = time.process_time()
        kinword("import", table)
        printed = kinword("propose", "--by-concept")
        seconds = time.process_time() - start
    sets = {_key(row["language"], row["concept"], row["word"]): row["set"] for row in printed}
    found = [sets.get(_key(*row), n) for n, row in enumerate(rows)]
    if lost := sum(isinstance(own, int) for own in found):
        print(f"{lost} forms were not printed.", file=sys.stderr)
    return found, seconds


def _key(*cells: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", cell) for cell in cells)


def measure(listed: Sequence[Doculect]) -> SetFigures:
    # Numbered, since two doculects' names may stand for one language.
    forms = [(f"doculect_{n}", form) for n, x in enumerate(listed) for form in x.forms]
    true = [(form.concept, form.cognate_set) for _, form in forms]
    named = [(x.name, form.concept, form.segments) for x in listed for form in x.forms]
    (peer, peer_seconds), (ours, seconds) = lexstat_infomap(named), proposed(forms)
    return SetFigures(b_cubed_f(true, peer), b_cubed_f(true, ours), peer_seconds, seconds)


def _print(name: str, figures: Sequence[SetFigures]) -> None:
    mean = SetFigures(*np.mean(figures, axis=0))
    less = f"{1 - (1 - mean.ours) / (1 - mean.peer):.0%}"
    print_row(name, f"{mean.peer:.3f}", f"{mean.ours:.3f}", less, *(f"{x:.1f} s" for x in mean[2:]))


def main(families: Sequence[str]) -> None:
    print_header("List", "LingPy", "Kinword", "Less error", "LingPy's time", "Kinword's")
    development, others = [], []
    for family in families or FAMILIES:
        with family_left_out(family):
            for name, listed in doculects(family).items():
                _print(name, [figures := measure(listed)])
                (development if family in SPLITS["dev"] else others).append(figures)
    means = {"Development families": development, "Other families": others}
    for name, own in (means | {"All": development + others}).items():
        if own:
            _print(name, own)


if __name__ == "__main__":
    main(sys.argv[1:])
