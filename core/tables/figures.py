"""Numbers as agencies and spreadsheets write them, with their flags and marks for no value."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.tables.choices import DecimalMark, Question
from core.tables.cube import Categorical, Cube, Dimension, PointCertainty
from core.tables.flags import MARK

SYMBOLS = "%€$£"
SCALE_WORDS = {3: "thousand", 6: "million", 9: "billion", 12: "trillion"}

_FLAGS = r"(?P<flags>(?!bn)[bcdefinprsuz]{1,5}(?:\|?@?[CNP])?|[PEBR]|@[A-Z]|\*{1,3})"
_BOUND = r"[-−]?\d[\d.,]*+%?"
_INTERVAL = rf"[(\[]{_BOUND} ?(?:[-–;]|to)? ?{_BOUND}[)\]]|\(?± ?{_BOUND}\)?"
_ERROR = r"#(?:div/0|value|ref|num|null)!|#name\?"
_NUMBER = re.compile(
    r"(?P<sign>[-+−–(])?\s?(?P<before>[€$£])?\s?"
    r"(?P<digits>\d{1,3}(?:[\s'’]\d{3})+(?:[.,]\d+)?|\d[\d.,]*|[.,]\d+)(?P<power>[eE][-+]?\d+)?"
    rf"\s?(?:(?P<after>[{SYMBOLS}])|kr\.?)?(?(sign)\)?)\s*+(?:[(\[]?{_FLAGS}[)\]]?|{MARK}"
    rf"|{_INTERVAL})?"
)
_MISSING = re.compile(
    r"|[.…]+|[-–—−]+|:\s*(?P<flags>[a-z]{0,5}\|?@?[A-Z]?)|\[[a-z]\]"
    rf"|(?i:#?n/?a|n\.a\.?|nan|null|none|no data|x|\?|(?P<error>{_ERROR}))"
)
_SPELLINGS = {
    DecimalMark.POINT: re.compile(r"(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?"),
    DecimalMark.COMMA: re.compile(r"(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"),
}
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_HUNDREDS = re.compile(r"-?[1-9]\d\d(?: ?[a-z*]+)?$")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_NOT_GROUPED = re.compile(r"\D?(?:[\d. ]*,\d|\d ?\d{3})")


class CellValue(NamedTuple):
    """A cell's content. The value of a missing figure is NaN."""

    value: float
    flags: str = ""
    decimals: int = 0
    symbol: str = ""


def is_number(text: str) -> bool:
    match = _NUMBER.fullmatch(text)
    return bool(match and _possible_marks(_digits(match)))


def is_missing(text: str) -> bool:
    return _MISSING.fullmatch(text) is not None


def is_flag(text: str) -> bool:
    return re.fullmatch(rf"\(?{_FLAGS}\)?", text) is not None


def format_value(value: float) -> str:
    """The shortest spelling that reads back as the same number. A missing value is empty."""
    return "" if math.isnan(value) else repr(value).removesuffix(".0")


def shifted(text: str, places: int) -> str:
    """A cell's number times a power of ten, whatever its decimal mark. Other text is unchanged."""
    if not places or not (match := _NUMBER.fullmatch(text)):
        return text
    power = int((match["power"] or "e0")[1:]) + places
    end = match.end("power" if match["power"] else "digits")
    return f"{text[: match.end('digits')]}e{power}{text[end:]}"


def read_figures(cube: Cube, decimal: str) -> list[CellValue | None]:
    """The figure in each distinct cell of the cube, or None for a cell that holds other text."""
    matches = [_NUMBER.fullmatch(text) for text in cube.cells.items]
    mark = DecimalMark(decimal) if decimal else _infer_decimal_mark(cube, [m for m in matches if m])
    return [
        _number(match, mark, cube.points) if match else _missing(text)
        for text, match in zip(cube.cells.items, matches, strict=True)
    ]


def groups_by_commas(cube: Cube, series_dimensions: Sequence[Dimension]) -> bool:
    """Whether one series has both 870 and 2,191, and no number has another use for a comma."""
    cells = cube.cells
    if cube.points is not PointCertainty.LIKELY or not any(map(_GROUPED.match, cells.items)):
        return False
    if any(_NOT_GROUPED.match(cell) for cell in cells.items if not _GROUPED.match(cell)):
        return False
    series = Categorical.zip([each.categories for each in series_dimensions], len(cube)).index
    hundreds, thousands = (series[cells.where(kind.match)] for kind in (_HUNDREDS, _GROUPED))
    return bool(np.isin(hundreds, thousands).any())


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"[\s'’]", "", match["digits"])


def _possible_marks(digits: str) -> list[DecimalMark]:
    return [mark for mark, spelling in _SPELLINGS.items() if spelling.fullmatch(digits)]


def _infer_decimal_mark(cube: Cube, numbers: list[re.Match[str]]) -> DecimalMark:
    """Infer the mark from the unambiguous numbers. Raises `Question` if they do not decide."""
    if cube.points is PointCertainty.CERTAIN:
        numbers = [match for match in numbers if "," in match["digits"]]
    ambiguous = [match for match in numbers if _AMBIGUOUS.fullmatch(match["digits"])]
    if not ambiguous:
        return DecimalMark.POINT
    shown = {marks[0] for m in numbers if len(marks := _possible_marks(_digits(m))) == 1}
    if cube.points is PointCertainty.LIKELY and all("." in match["digits"] for match in ambiguous):
        # A comma typed in one cell does not turn the points of all the others into thousands.
        if any(re.search(r"\.\d{3}[.,]", match["digits"]) for match in numbers):
            return DecimalMark.COMMA
        if shown != {DecimalMark.COMMA}:
            return DecimalMark.POINT
    elif len(shown) == 1:
        return shown.pop()
    example = ambiguous[0]
    readings = {mark: _number(example, mark, PointCertainty.UNKNOWN) for mark in DecimalMark}
    values = {mark: format_value(figure.value) for mark, figure in readings.items() if figure}
    first = int(cube.cells.where(lambda text: text == example.string).argmax())
    raise Question(
        f"{cube.place_of(first)} has {example['digits']}, which is "
        f"ambiguous: it can be {' or '.join(values.values())}. Which is the decimal mark?",
        choice="decimal",
        answers={mark: f"a decimal {mark}: it is {value}" for mark, value in values.items()},
    )


def _number(match: re.Match[str], usual: DecimalMark, points: PointCertainty) -> CellValue | None:
    digits = _digits(match)
    marks = _possible_marks(digits)
    if not marks or (match["sign"] == "(" and ")" not in match.string):
        return None
    if digits != match["digits"]:  # Spaces group the digits, so any other mark is decimal.
        usual = DecimalMark.COMMA if "," in digits else DecimalMark.POINT
    elif points is PointCertainty.CERTAIN and "," not in digits:
        usual = DecimalMark.POINT
    if (usual if usual in marks else marks[0]) is DecimalMark.COMMA:
        digits = digits.replace(".", "").replace(",", ".")
    value = float(digits.replace(",", "") + (match["power"] or ""))
    if not math.isfinite(value):
        return None
    return CellValue(
        value if match["sign"] in (None, "+") else 0.0 - value,
        match["flags"] or "",
        max(0, len(digits.partition(".")[2]) - int((match["power"] or "e0")[1:])),
        match["before"] or match["after"] or "",
    )


def _missing(text: str) -> CellValue | None:
    match = _MISSING.fullmatch(text)
    return CellValue(math.nan, match["flags"] or "") if match and not match["error"] else None
