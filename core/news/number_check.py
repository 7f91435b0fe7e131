"""The numbers in an editor's text that the sentence's cells do not give."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.news.report import Sentence
from core.news.wording.language import Phrasebook
from core.tables.table import Table

_SCALES = {"thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9}
_SCALES["trillion"] = 1e12
_NUMERAL = re.compile(
    r"(?<![\w.,])(?<![^\W\d]-)(?P<sign>[-−])?(?P<whole>\d{1,3}(?:,\d{3})+(?!\d)|\d+)"
    rf"(?:\.(?P<decimals>\d+))?(?: ?(?P<scale>{'|'.join(_SCALES)})\b)?"
)
_CONSTANTS = re.compile(r"100 ×|− 1\)")
"""The parts of a formula that are no figures."""
_ROUND_FIGURE = 0.05
"""How far "5,000" may be from the figure that it stands for, as a share of it."""


@dataclass(frozen=True, slots=True)
class WrittenNumber:
    """`slack` is how far the figure may be that was rounded to it."""

    text: str
    value: float
    slack: float = 0

    def matches(self, figure: float) -> bool:
        """A number without a sign may be the size of a fall."""
        gap = self.value - (figure if self.value < 0 else abs(figure))
        return abs(gap) <= self.slack + 1e-9 * abs(figure)


def unsupported_numbers(
    text: str, sources: Sequence[Sentence], table: Table, language: Phrasebook
) -> list[str]:
    """Those that are not, rounded as written, in the sources' wording, arithmetic or cells."""
    figures = [figure for source in sources for figure in _figures(source, text, table, language)]
    written = _numbers(text, language)
    return list(dict.fromkeys(n.text for n in written if not any(map(n.matches, figures))))


def _numbers(text: str, language: Phrasebook) -> Iterator[WrittenNumber]:
    for match in _NUMERAL.finditer(text):
        whole, decimals = match["whole"].replace(",", ""), match["decimals"] or ""
        scale = _SCALES.get(match["scale"], 1)
        size, slack = float(f"{whole}.{decimals}"), 0.5 * 10.0 ** -len(decimals)
        if "," in match["whole"] and not decimals and size < float("inf"):
            step = 10.0 ** (len(whole) - len(whole.rstrip("0")))
            slack = min(step / 2, _ROUND_FIGURE * size)
        yield WrittenNumber(match[0], size * scale * (-1 if match["sign"] else 1), slack * scale)
    for kind in ("cardinals", "ordinals"):
        for number, word in language.entry(f"numbers.{kind}").items():
            if number != "1" and (found := re.search(rf"(?i)\b{word}\b", text)):
                yield WrittenNumber(found[0], int(number))


def _figures(source: Sentence, text: str, table: Table, language: Phrasebook) -> Iterator[float]:
    """A rank or a record cites so many cells that nearly any number is in one of them.

    So a cell counts only if it is of the sentence's own area and period, or the text names its own.
    """
    wording = source.text if source.original is None else source.original
    working = _CONSTANTS.sub("", " ".join(source.arithmetic))
    yield from (number.value for number in _numbers(f"{wording} {working}", language))
    labels = {area.code: area.label for area in table.areas}
    periods = {str(period): period for period in table.periods}
    scales = {series.id: series.unit.scale for series in table.series}
    for cell in source.cells:
        own, period = source.cells[0], periods.get(cell.period)
        is_here = cell.area == own.area or labels.get(cell.area, cell.area) in text
        is_now = period and (
            cell.period == own.period or language.period(period, with_year=False) in text
        )
        if period and is_here and is_now:
            yield from (cell.value, cell.value * scales.get(cell.series, 1), period.year)
