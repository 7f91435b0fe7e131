"""Word accuracy with its interval."""

from collections.abc import Sequence
from math import sqrt

from benchmarks.markdown import print_header, print_row

_Z = 1.96


def with_interval(right: Sequence[bool]) -> str:
    """In per cent, with Wilson's 95% interval."""
    count, share = len(right), sum(right) / len(right)
    middle = (share + _Z**2 / (2 * count)) / (1 + _Z**2 / count)
    reach = _Z * sqrt(share * (1 - share) / count + _Z**2 / (4 * count**2)) / (1 + _Z**2 / count)
    return f"{100 * share:.1f} ({100 * max(0, middle - reach):.0f}-{100 * (middle + reach):.0f})"


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    print_header(*header)
    for row in rows:
        print_row(*row)
