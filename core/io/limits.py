"""The most input that Kinword accepts. Each limit is well above what users bring."""

from core.errors import KinwordError

MEGABYTE = 1_000_000

FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500 * MEGABYTE
ROWS = 2_000_000
CELLS = 20_000_000
ELEMENTS = 10_000_000
WORD_LETTERS = 200
NESTING = 256
"""libxml2's own limit. Python's JSON parser stops some way beyond it."""


class LimitError(KinwordError):
    """`what` is a plural, such as "rows"."""

    def __init__(
        self, limit: int, *, what: str, place: str, remedy: str = "Split it into smaller parts."
    ) -> None:
        super().__init__(
            f"{place} has more than {limit:,} {what}, which is Kinword's limit. {remedy}"
        )


class NestingError(LimitError):
    def __init__(self, place: str) -> None:
        super().__init__(NESTING, what="levels of nesting", place=place, remedy="Export it again.")


def refuse_over(limit: int, amount: int, *, what: str, place: str) -> None:
    if amount > limit:
        raise LimitError(limit, what=what, place=place)


def refuse_many_lines(text: str, *, place: str) -> None:
    refuse_over(ROWS, max(text.count("\n"), text.count("\r")), what="rows", place=place)
