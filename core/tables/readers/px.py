"""PC-Axis files, as the Nordic agencies, Spain's INE and others publish them."""

import math
import re
import sys
from collections.abc import Iterator
from datetime import date
from itertools import islice

import numpy as np

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.files import File
from core.tables.cube import (
    MAX_DIMENSIONS,
    Categorical,
    Category,
    Cube,
    CubeMetadata,
    Dimension,
    DimensionRole,
)
from core.tables.dates import parse_day, parse_period
from core.tables.flags import from_confidentiality, from_status

_ENTRY = re.compile(
    r'\s*+(?P<keyword>[\w-]++)(?:\[(?P<language>[\w-]+)\])?(?P<keys>(?:"[^"]*+"|[^"=;])*+)='
    r'(?P<value>(?:"[^"]*+"|[^";])*+)(?:;|\Z)'
)
_TOKEN = re.compile(r'"[^"]*"|[^\s,;"]+')
_PART_NOTES = ("VALUENOTEX", "CELLNOTEX", "CELLNOTE", "DATANOTECELL")
_TIME_MARKS = {"A": "", "H": "H", "Q": "Q", "M": "M", "W": "W"}


class _Keywords:
    """The file's entries, in English where it has them."""

    def __init__(self, text: str) -> None:
        self._entries: dict[tuple[str, ...], str] = {}
        position = 0
        while entry := _ENTRY.match(text, position):
            key = entry["keyword"].upper(), entry["language"] or "", *_strings(entry["keys"])
            self._entries[key] = entry["value"]
            position = entry.end()
            if key[0] == "DATA":  # It comes last, and semicolons may separate its cells.
                self._entries[key] = text[entry.start("value") :].rstrip("\x1a\r\n")
                break
        has_english = any(key[:2] == ("VALUES", "en") for key in self._entries)
        self._language = "en" if has_english else ""

    def raw(self, keyword: str, *keys: str) -> str:
        default = self._entries.get((keyword, "", *keys), "")
        return self._entries.get((keyword, self._language, *keys), default)

    def keys(self, keyword: str) -> list[tuple[str, ...]]:
        own = [key for key in self._entries if key[0] == keyword and key[2:]]
        language = self._language if any(key[1] == self._language for key in own) else ""
        return [key[2:] for key in own if key[1] == language]

    def strings(self, keyword: str, *keys: str) -> list[str]:
        return _strings(self.raw(keyword, *keys))

    def text(self, keyword: str, *keys: str) -> str:
        """Without its markup. A `#` is a line break."""
        text = re.sub(r"<[^<>]*>", "", " ".join(self.strings(keyword, *keys)))
        return re.sub(r"\s*#+\s*", " ", text).strip()


def code_page(file: File) -> str:
    """The encoding that a PX file names. Nothing for any other file."""
    declared = re.search(rb'\bCODEPAGE\s*=\s*"([\w -]+)"\s*;', file.data[:20_000])
    return declared[1].decode() if declared else ""


def is_px(text: str) -> bool:
    return re.search(r'(^|[\r\n])\s?(STUB|HEADING)\s?=\s?"', text[:500_000]) is not None


def read_px(place: str, text: str) -> tuple[Cube, list[Problem]]:
    keywords = _Keywords(text)
    names = keywords.strings("STUB") + keywords.strings("HEADING")
    limits.refuse_over(MAX_DIMENSIONS, len(names), what="variables", place=place)
    categories = [_categories(keywords, name) for name in names]
    sizes = [len(items) for items in categories]
    found = islice(_TOKEN.finditer(keywords.raw("DATA")), limits.CELLS + 1)
    tokens = [sys.intern(token[0].strip('"')) for token in found]
    limits.refuse_over(limits.CELLS, len(tokens), what="cells", place=place)
    keyed = [name for name in names if keywords.raw("KEYS", name)]
    try:
        if keyed:
            limits.refuse_over(limits.CELLS, math.prod(sizes), what="cells", place=place)
            tokens = _keyed_cells(keywords, keyed, sizes, tokens)
        if len(tokens) != math.prod(sizes):
            raise ValueError("too few or too many cells")
        coordinates = np.unravel_index(np.arange(len(tokens)), sizes)
    except (ValueError, KeyError, OverflowError, TypeError) as error:
        raise KinwordError(
            f"{place} has {len(tokens):,} cells under DATA, which do not fit the "
            f"{math.prod(sizes):,} that its VALUES describe. Download it again."
        ) from error
    dimensions = [
        _dimension(keywords, name, Categorical.of(items).take(index))
        for name, items, index in zip(names, categories, coordinates, strict=True)
    ]
    about = CubeMetadata(
        title=keywords.text("TITLE") or keywords.text("DESCRIPTION") or keywords.text("CONTENTS"),
        source=keywords.text("SOURCE"),
        unit=keywords.text("UNITS"),
        subject=keywords.text("SUBJECT-AREA"),
        published=_published(keywords),
        footnotes=tuple(dict.fromkeys(_footnotes(keywords))),
    )
    cells = Categorical.of(tokens).map(lambda token: "0" if token == "-" else token)  # PX's nil.
    flags, nowhere = _flags(keywords, names, sizes), np.zeros(len(tokens), np.int32)
    cube = Cube(place, about, tuple(dimensions), cells, flags, nowhere, nowhere)
    notes = ((keys, kind) for kind in _PART_NOTES for keys in keywords.keys(kind))
    causes = (f"A note on {', '.join(keys)}: {keywords.text(kind, *keys)}" for keys, kind in notes)
    return cube, [Problem(place, cause, "", skipped=False) for cause in causes]


def _dimension(keywords: _Keywords, name: str, categories: Categorical[Category]) -> Dimension:
    eliminated = keywords.text("ELIMINATION", name)
    total = next((c.code for c in categories.items if eliminated and eliminated in c[:2]), "")
    links = re.findall(r'"([^"]*)"\s*:\s*"([^"]*)"', keywords.raw("HIERARCHIES", name))
    parents = {child.strip(): parent.strip() for parent, child in links}
    is_summable = keywords.raw("ELIMINATION", name).strip().upper() == "YES"
    role = _role(keywords, name)
    return Dimension(
        name, categories, "", role, total=total, is_summable=is_summable, parents=parents
    )


def _footnotes(keywords: _Keywords) -> Iterator[str]:
    """The mandatory ones on the table and on its variables."""
    return filter(None, (keywords.text("NOTEX", *keys) for keys in [(), *keywords.keys("NOTEX")]))


def _published(keywords: _Keywords) -> date | None:
    stamps = (keywords.text("LAST-UPDATED", *keys) for keys in [(), *keywords.keys("LAST-UPDATED")])
    return max(filter(None, map(parse_day, stamps)), default=None)


def _flags(keywords: _Keywords, names: list[str], sizes: list[int]) -> Categorical[str]:
    """ATTRIBUTES has a default for all cells, and exceptions that name a cell by its codes."""
    ids = [name.lower() for name in keywords.strings("ATTRIBUTE-ID")]

    def letters(*keys: str) -> str:
        values = ":".join(keywords.strings("ATTRIBUTES", *keys)).split(":")
        return "".join(
            from_confidentiality(value) if "conf" in name else from_status(value)
            for name, value in zip(ids, values, strict=False)
            if re.search("conf|status|flag", name)
        )

    numbers = [
        {
            key: n
            for kind in ("VALUES", "CODES")
            for n, key in enumerate(keywords.strings(kind, name))
        }
        for name in names
    ]
    items, index = {letters(): 0}, np.zeros(sizes, np.int32)
    for keys in keywords.keys("ATTRIBUTES"):
        cell = tuple(known.get(key, -1) for known, key in zip(numbers, keys, strict=False))
        if len(cell) == len(names) and min(cell) >= 0:
            index[cell] = items.setdefault(letters(*keys), len(items))
    return Categorical(list(items), index.ravel())


def _strings(value: str) -> list[str]:
    """A long string is written as several, with no comma between them."""
    return [string.strip() for string in re.findall(r'"([^"]*)"', re.sub(r'"\s+"', "", value))]


def _categories(keywords: _Keywords, name: str) -> list[Category]:
    labels = keywords.strings("VALUES", name)
    codes = _time_codes(keywords.raw("TIMEVAL", name), labels) or keywords.strings("CODES", name)
    if len(set(codes)) != len(labels):
        codes = labels
    return [
        Category(code, label, keywords.text("UNITS", label))
        for code, label in zip(codes, labels, strict=True)
    ]


def _time_codes(timeval: str, labels: list[str]) -> list[str]:
    """TLIST gives a frequency, and then the periods as a list or as a range, quoted or not."""
    if not (scale := re.match(r"\s*TLIST\(\s*([AHQMW])1?", timeval)):
        return []
    mark, listed = _TIME_MARKS[scale[1]], timeval[scale.end() :]

    def spelled(code: str) -> str:
        return code[:4] + mark + code[4:] if code.isdigit() else code

    codes = [spelled(code) for code in re.findall(r"\d{4}(?:-?[A-Z]\d+|\d*)", listed)]
    if not re.search(r'\d"?\s*-\s*"?\d{4}', listed):
        return codes
    if all(parse_period(spelled(label)) for label in labels):
        return [spelled(label) for label in labels]
    first, last = parse_period(codes[0]), parse_period(codes[-1])
    if not first or not last or abs(last.ordinal - first.ordinal) + 1 != len(labels):
        return []
    return [str(first.shifted(n if first < last else -n)) for n in range(len(labels))]


def _role(keywords: _Keywords, name: str) -> DimensionRole | None:
    if keywords.raw("TIMEVAL", name):
        return DimensionRole.PERIOD
    if keywords.raw("MAP", name):
        return DimensionRole.AREA
    return DimensionRole.SERIES if keywords.text("CONTVARIABLE") == name else None


def _keyed_cells(
    keywords: _Keywords, keyed: list[str], sizes: list[int], tokens: list[str]
) -> list[str]:
    """A sparse file names each row of the stub that it has. The rows left out hold only zeros."""
    width = math.prod(sizes[len(keyed) :])
    rows = np.array(tokens, object).reshape(-1, len(keyed) + width)
    stubs = []
    for column, name in enumerate(keyed):
        keys = keywords.strings(keywords.raw("KEYS", name).strip(), name)
        numbers = {key: number for number, key in enumerate(keys)}
        stubs.append([numbers[key] for key in rows[:, column]])
    cells = np.full((math.prod(sizes[: len(keyed)]), width), "0", object)
    cells[np.ravel_multi_index(stubs, sizes[: len(keyed)])] = rows[:, len(keyed) :]
    return cells.ravel().tolist()
