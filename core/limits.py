"""The most input that Kinword accepts. Each limit is well above what users bring."""

from core.errors import KinwordError

MEGABYTE = 1_000_000

FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
ROWS = 2_000_000
CELLS = 20_000_000
WORD_LETTERS = 200
NESTING = 100


def refuse_over(limit: int, amount: int, *, what: str, place: str) -> None:
    """Raise if `amount` of `what` (a plural, such as "rows") is more than the limit."""
    if amount > limit:
        raise KinwordError(
            f"{place} has more than {limit:,} {what}, which is Kinword's limit. "
            "Split it into smaller parts."
        )
