"""What a workbook's cover or list of contents calls its tables."""

import re
from collections.abc import Sequence

from core.io.sheets import Sheet

_FRONT_PAGE = re.compile(r"index|(?:table[ _]of[ _])?contents|cover(?:[ _]?(?:sheet|page))?", re.I)
_NUMBERED = re.compile(r"table \d+\w?[.:] ", re.IGNORECASE)


def is_front_page(name: str) -> bool:
    return _FRONT_PAGE.fullmatch(_tab(name)) is not None


def listed_titles(workbook: Sequence[Sheet]) -> list[str]:
    """Each sheet's entry in the contents, or else the title that the whole workbook has."""
    pages = [sheet for sheet in workbook if is_front_page(sheet.name)]
    tabs = [_tab(sheet.name) for sheet in workbook]
    entries = {tab: title for page in pages for tab, title in _entries(page, set(tabs)).items()}
    cells = (cell for page in pages for row in page.rows for cell in row.cells)
    numbered = set(filter(_NUMBERED.match, cells))
    covers = (max(page.rows[0].cells, key=len) for page in pages if "cover" in _tab(page.name))
    shared = min(numbered) if len(numbered) == 1 else next(covers, "")
    return [entries.get(tab, shared) for tab in tabs]


def _tab(place: str) -> str:
    return place.rpartition(", sheet ")[2].casefold()


def _entries(page: Sheet, tabs: set[str]) -> dict[str, str]:
    """A title follows its sheet's name in the cell, stands beside it, or is set apart with it."""
    rows = {row.number: [cell for cell in row.cells if cell] for row in page.rows}
    entries = {}
    for number, cells in rows.items():
        texts = [part for cell in cells for part in re.split(r"(?<=\d)[.:] ", cell, maxsplit=1)]
        if len(texts) == 1 and texts[0].casefold() in tabs and number - 1 not in rows:
            texts += rows.get(number + 1, [])
        titles = [text for text in texts if text.casefold() not in tabs and " " in text]
        if titles and len(named := tabs.intersection(map(str.casefold, texts))) == 1:
            entries[named.pop()] = titles[0]
    return entries
