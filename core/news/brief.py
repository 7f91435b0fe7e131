"""What a journalist asks of a report."""

from dataclasses import dataclass

from core.tables.periods import Period


@dataclass(frozen=True, slots=True)
class Brief:
    """Areas are named by their codes. What is left as None is chosen from the table."""

    focus: str | None = None
    period: Period | None = None
    reference: str | None = None
    """A country to compare with, beside the aggregate. The empty code means none."""
    themes: tuple[str, ...] = ()
    """The only themes to report on, a paragraph each. Empty for the most newsworthy."""
    paragraphs: int = 3
    length: int = 6
    """The most facts in a paragraph."""
    pinned: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
