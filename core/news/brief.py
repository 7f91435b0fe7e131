"""What a journalist asks of a report."""

from dataclasses import dataclass

from core.tables.periods import Period


@dataclass(frozen=True, slots=True)
class Brief:
    """Areas are named by their codes. What is left as None is chosen from the table."""

    focus: str | None = None
    period: Period | None = None
    reference: str | None = None
    """An area to compare with in place of the neighbours. The empty code means none."""
    themes: tuple[str, ...] = ()
    """The only themes to report on, a paragraph each. Empty for the most newsworthy."""
    paragraphs: int | None = None
    """The most paragraphs. None leaves that to the planner."""
    length: int = 6
    """The most facts in a paragraph."""
    pinned: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()
    uses_expectation: bool = True
    """The table's expected value is for one area, so the other local versions go without it."""
