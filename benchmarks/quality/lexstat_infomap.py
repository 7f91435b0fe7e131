"""LingPy's LexStat-Infomap (List, Greenhill, Gray 2017), to compare proposed sets with."""

import io
import logging
import random
import time
from collections.abc import Sequence
from contextlib import redirect_stderr

from lingpy import LexStat

from benchmarks.cache import cached_on_disk

logging.getLogger("lingpy").setLevel(logging.ERROR)

_THRESHOLD, _PERMUTATIONS = 0.55, 1000


@cached_on_disk
def lexstat_infomap(forms: Sequence[tuple[str, str, str]]) -> tuple[list[int], float]:
    """The set of each (doculect, concept, segments), and the processor seconds that it took."""
    rows = [[doculect, concept, segments.split()] for doculect, concept, segments in forms]
    random.seed(0)
    start = time.process_time()
    with redirect_stderr(io.StringIO()):
        model = LexStat(dict(enumerate([["doculect", "concept", "tokens"], *rows])))
        model.get_scorer(runs=_PERMUTATIONS)
        model.cluster("lexstat", "infomap", threshold=_THRESHOLD, ref="found")
    return [model[row, "found"] for row in range(1, len(rows) + 1)], time.process_time() - start
