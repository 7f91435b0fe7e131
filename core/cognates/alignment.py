"""Aligning two words by how their letters sound, with no trained model."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache

from core.text.sounds import SoundClass, likeness, segments, sound_of

# The cost of a gap. This and the weights in `_Gains` are judgements, not tuned.
_GAP = 0.15

GainsOf = Callable[[str], Mapping[str, float]]


def align(spelling_a: str, spelling_b: str) -> list[tuple[str, str]]:
    """The columns of the best global alignment (Needleman-Wunsch).

    A cell is one of `sounds.segments` or, for a gap, "". Each side's cells join to its spelling.
    """
    return align_cells(_segments(spelling_a), _segments(spelling_b), gains_for)


def align_cells(a: Sequence[str], b: Sequence[str], gains_of: GainsOf) -> list[tuple[str, str]]:
    """Align any cells. `gains_of(x)[y]` is what matching x with y gains over two gaps."""
    # best[i][j] is for a[i:] and b[j:], so that of equal alignments the earliest match is taken.
    best = [[0.0] * (len(b) + 1)]
    for x in reversed(a):
        gains, below, row, value = gains_of(x), best[-1], [0.0] * (len(b) + 1), 0.0
        for j in range(len(b) - 1, -1, -1):
            matched = below[j + 1] + gains[b[j]]
            if matched > value:
                value = matched
            if below[j] > value:
                value = below[j]
            row[j] = value
        best.append(row)
    return _columns(a, b, best[::-1], gains_of)


def _columns(
    a: Sequence[str], b: Sequence[str], best: list[list[float]], gains_of: GainsOf
) -> list[tuple[str, str]]:
    columns, i, j = [], 0, 0
    while i < len(a) and j < len(b):
        if best[i][j] == best[i + 1][j + 1] + gains_of(a[i])[b[j]]:
            columns.append((a[i], b[j]))
            i, j = i + 1, j + 1
        elif best[i][j] == best[i + 1][j]:
            columns.append((a[i], ""))
            i += 1
        else:
            columns.append(("", b[j]))
            j += 1
    return columns + [(x, "") for x in a[i:]] + [("", y) for y in b[j:]]


class _Gains(dict[str, float]):
    """What matching one segment with each other gains over leaving both unmatched."""

    def __init__(self, segment: str) -> None:
        self.segment = segment

    def __missing__(self, other: str) -> float:
        a, b = sound_of(self.segment), sound_of(other)
        weight = 0.7 if a.kind == b.kind and a.kind in (SoundClass.VOWEL, SoundClass.MARK) else 1
        same = 0.05 * (self.segment.lower() == other.lower())
        self[other] = weight * likeness(a, b) + same + 2 * _GAP
        return self[other]


gains_for = cache(_Gains)


@lru_cache(maxsize=1 << 16)
def _segments(spelling: str) -> tuple[str, ...]:
    return tuple(segments(spelling))
