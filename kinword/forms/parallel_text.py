"""Cognate pairs from parallel text, and sending them to Review."""

import io
from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from core.forms.parallel import THRESHOLD, AlignedPair, extract_pairs, words_in
from core.io.files import File
from core.progress import Steps
from core.text.spelling import unify
from db.review import decisions
from db.review.suggestions import suggest
from db.store import Store
from kinword.forms.spellings import by_spelling


class SentPairs(NamedTuple):
    """How many pairs of headwords were found: those without a verdict, and the rest."""

    open: int
    decided: int

    @property
    def message(self) -> str:
        rest = f" Decided already: {self.decided:,}." * bool(self.decided)
        return f"Pairs of headwords that now wait in Review: {self.open:,}.{rest}"


def pairs_in(
    text_a: File, text_b: File, *, threshold: float = THRESHOLD, without: File | None = None
) -> Steps[list[AlignedPair]]:
    """Each line of one text translates the same line of the other."""
    lines_a, lines_b = (_lines(file) for file in (text_a, text_b))
    # Empty lines at the end of only one text are no part of it.
    shared = min(len(lines_a), len(lines_b))
    if not "".join(lines_a[shared:] + lines_b[shared:]).strip():
        lines_a, lines_b = lines_a[:shared], lines_b[:shared]
    foreign = set(words_in(without.text())) if without else set()
    return extract_pairs(lines_a, lines_b, threshold=threshold, foreign=foreign)


def send_to_review(store: Store, a: str, b: str, pairs: Sequence[AlignedPair]) -> SentPairs:
    """Suggest the pairs in which both words are headwords."""
    words_a, words_b = by_spelling(store, a), by_spelling(store, b)
    times: Counter[tuple[int, int]] = Counter()
    for pair in pairs:
        sides = words_a.get(unify(pair.a, a), ()), words_b.get(unify(pair.b, b), ())
        times.update({(x.id, y.id): pair.times for x, y in product(*sides) if x.id != y.id})
    suggest(store, times)
    judged = {frozenset(p) for p, own in decisions.standing(store, a, b).items() if own.decisions}
    decided = sum(frozenset(pair) in judged for pair in times)
    return SentPairs(len(times) - decided, decided)


def _lines(file: File) -> list[str]:
    """Only line ends count: `splitlines` would also split at separators inside a sentence."""
    return io.StringIO(file.text(), newline=None).readlines()
