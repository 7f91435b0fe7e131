"""PC-Axis files, as the Nordic agencies, Spain's INE and others publish them."""

import math
import re
import sys
from collections.abc import Iterator
from itertools import islice

import numpy as np

from core.errors import KinwordError
from core.io import limits
from core.tables.cube import (
    MAX_DIMENSIONS,
    Categorical,
    Category,
    Cube,
    CubeMetadata,
    Dimension,
    DimensionRole,
)

_ENTRY = re.compile(
    r'\s*+(?P<keyword>[\w-]++)(?:\[(?P<language>[\w-]+)\])?(?P<keys>(?:"[^"]*+"|[^"=;])*+)='
    r'(?P<value>(?:"[^"]*+"|[^";])*+)(?:;|\Z)'
)
_TOKEN = re.compile(r'"[^"]*"|[^\s,;"]+')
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
        has_english = any(key[:2] == ("VALUES", "en") for key in self._entries)
        self._language = "en" if has_english else ""

    def raw(self, keyword: str, *keys: str) -> str:
        default = self._entries.get((keyword, "", *keys), "")
        return self._entries.get((keyword, self._language, *keys), default)

    def strings(self, keyword: str, *keys: str) -> list[str]:
        return _strings(self.raw(keyword, *keys))

    def text(self, keyword: str, *keys: str) -> str:
        return re.sub(r"<[^<>]*>", "", " ".join(self.strings(keyword, *keys))).strip()


def is_px(text: str) -> bool:
    return re.search(r"^\s?(STUB|HEADING)\s?=\s?\"", text[:500_000], re.MULTILINE) is not None


def read_px(place: str, text: str) -> Cube:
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
            tokens, positions = _keyed_cells(keywords, keyed, sizes, tokens)
        elif len(tokens) == math.prod(sizes):
            positions = np.arange(len(tokens))
        else:
            raise ValueError("too few or too many cells")
        coordinates = np.unravel_index(positions, sizes)
    except (ValueError, KeyError, OverflowError, TypeError) as error:
        raise KinwordError(
            f"{place} has {len(tokens):,} cells under DATA, which do not fit the "
            f"{math.prod(sizes):,} that its VALUES describe. Download it again."
        ) from error
    dimensions = [
        Dimension(name, Categorical.of(items).take(index), role=_role(keywords, name))
        for name, items, index in zip(names, categories, coordinates, strict=True)
    ]
    about = CubeMetadata(
        title=keywords.text("TITLE") or keywords.text("CONTENTS"),
        source=keywords.text("SOURCE"),
        unit=keywords.text("UNITS"),
        subject=keywords.text("SUBJECT-AREA"),
    )
    flags, nowhere = Categorical.repeat("", len(tokens)), np.zeros(len(tokens), np.int32)
    return Cube(place, about, tuple(dimensions), Categorical.of(tokens), flags, nowhere, nowhere)


def _strings(value: str) -> list[str]:
    """A long string is written as several, with no comma between them."""
    return [string.strip() for string in re.findall(r'"([^"]*)"', re.sub(r'"\s+"', "", value))]


def _categories(keywords: _Keywords, name: str) -> list[Category]:
    labels = keywords.strings("VALUES", name)
    codes = list(_time_codes(keywords, name)) or keywords.strings("CODES", name)
    if len(set(codes)) != len(labels):
        codes = labels
    return [
        Category(code, label, keywords.text("UNITS", label))
        for code, label in zip(codes, labels, strict=True)
    ]


def _time_codes(keywords: _Keywords, name: str) -> Iterator[str]:
    scale = re.match(r"\s*TLIST\(([AHQMW])1\)", keywords.raw("TIMEVAL", name))
    for code in keywords.strings("TIMEVAL", name) if scale else ():
        yield code[:4] + _TIME_MARKS[scale[1]] + code[4:] if scale and code.isdigit() else code


def _role(keywords: _Keywords, name: str) -> DimensionRole | None:
    if keywords.raw("TIMEVAL", name):
        return DimensionRole.PERIOD
    if keywords.raw("MAP", name):
        return DimensionRole.AREA
    return DimensionRole.SERIES if keywords.text("CONTVARIABLE") == name else None


def _keyed_cells(
    keywords: _Keywords, keyed: list[str], sizes: list[int], tokens: list[str]
) -> tuple[list[str], np.ndarray]:
    """A sparse file names each row of the stub that it has, and then gives that row's cells."""
    width = math.prod(sizes[len(keyed) :])
    rows = np.array(tokens, object).reshape(-1, len(keyed) + width)
    stubs = []
    for column, name in enumerate(keyed):
        keys = keywords.strings(keywords.raw("KEYS", name).strip(), name)
        numbers = {key: number for number, key in enumerate(keys)}
        stubs.append([numbers[key] for key in rows[:, column]])
    starts = np.ravel_multi_index(stubs, sizes[: len(keyed)]) * width
    return rows[:, len(keyed) :].ravel().tolist(), (starts[:, None] + np.arange(width)).ravel()
