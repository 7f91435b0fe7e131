"""What a user can tell the reader, and what the reader asks when a file leaves it in doubt."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from core.errors import KinwordError

NO_AREA = "none"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class ShareScale(StrEnum):
    PER_CENT = "per-cent"
    FRACTION = "fraction"


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadingChoices:
    """The user's overrides for reading a file. An empty field is inferred."""

    sheet: str = ""
    """One sheet of a workbook, or one file of a zip."""
    encoding: str = ""
    """Of a text file that is not Unicode."""
    header_row: int = 0
    area_column: str = ""
    """The column or dimension that holds the areas, or `NO_AREA`."""
    period_column: str = ""
    value_columns: tuple[str, ...] = ()
    period: str = ""
    """The period of a table that names none."""
    decimal: str = ""
    """A `DecimalMark`."""
    dates: str = ""
    """A `DateOrder`."""
    shares: str = ""
    """A `ShareScale`: whether a share of 0.09 is 0.09% or 9%."""
    subject: str = ""
    """What the figures measure. It takes the place of the file's title."""
    unit: str = ""
    source: str = ""


class Question(KinwordError):
    """An ambiguity that one field of `ReadingChoices` resolves.

    `answers` maps each possible value to its meaning. It is empty if the user must type one.
    """

    def __init__(self, text: str, *, choice: str, answers: Mapping[str, str]) -> None:
        super().__init__(text)
        self.choice = choice
        self.answers = answers
