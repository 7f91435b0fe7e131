"""A cube: a file's cells with their label in each dimension, before any interpretation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, StrEnum, auto
from itertools import compress, count
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
U = TypeVar("U")
Index = NDArray[np.int32]

MAX_DIMENSIONS = 60


@dataclass(frozen=True, slots=True, eq=False)
class Categorical(Generic[T]):
    """A dictionary-encoded column: entry i is `items[index[i]]`, so each item is parsed once."""

    items: Sequence[T]
    index: Index

    @staticmethod
    def of(items: Iterable[U]) -> "Categorical[U]":
        numbers: dict[U, int] = defaultdict(count().__next__)
        index = np.fromiter(map(numbers.__getitem__, items), np.int32)
        return Categorical(list(numbers), index)

    @staticmethod
    def repeat(item: U, length: int) -> "Categorical[U]":
        return Categorical([item], np.zeros(length, np.int32))

    @staticmethod
    def chain(columns: "Sequence[Categorical[U]]") -> "Categorical[U]":
        starts = np.cumsum([0, *(len(column.items) for column in columns)])
        merged = Categorical.of(item for column in columns for item in column.items)
        parts = [column.index + start for column, start in zip(columns, starts, strict=False)]
        return merged.take(np.concatenate(parts))

    @staticmethod
    def zip(columns: "Sequence[Categorical[U]]", length: int) -> "Categorical[tuple[U, ...]]":
        """The combinations that occur, in the order of the columns' own items."""
        index, firsts = np.zeros(length, np.int64), np.zeros(min(length, 1), np.int64)
        for column in columns:
            if len(column.items) > 1:
                firsts, index = _numbered(index * len(column.items) + column.index)
        own = ([c.items[at] for at in c.index[firsts].tolist()] for c in columns)
        items = list(zip(*own, strict=True)) if columns else [()] * len(firsts)
        return Categorical(items, index.astype(np.int32))

    def __getitem__(self, position: int) -> T:
        return self.items[self.index[position]]

    def take(self, positions: NDArray) -> "Categorical[T]":
        """The entries at these positions, or under this mask. Items left unused are dropped."""
        index = self.index[positions]
        used = np.bincount(index, minlength=len(self.items)) > 0
        if used.all():
            return Categorical(list(self.items), index)
        renumbered = (np.cumsum(used) - 1).astype(np.int32)
        return Categorical(list(compress(self.items, used.tolist())), renumbered[index])

    def map(self, function: Callable[[T], U]) -> "Categorical[U]":
        return Categorical.of(map(function, self.items)).take(self.index)

    def where(self, test: Callable[[T], object]) -> NDArray[np.bool_]:
        return np.array([bool(test(item)) for item in self.items], bool)[self.index]

    def determines(self, other: "Categorical[U]") -> bool:
        """Whether `other` is functionally dependent on this: one item there for each item here."""
        partners = np.zeros(len(self.items), np.int32)
        partners[self.index] = other.index
        return bool((partners[self.index] == other.index).all())


def _numbered(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """A position of each distinct key, and each key's rank. Dense keys need no sorting."""
    if not len(keys) or keys.max() > len(keys):
        return np.unique(keys, return_index=True, return_inverse=True)[1:]
    positions = np.full(keys.max() + 1, -1)
    positions[keys] = np.arange(len(keys))
    return positions[positions >= 0], (np.cumsum(positions >= 0) - 1)[keys]


class Category(NamedTuple):
    code: str
    """As in the file. A file without codes has its label here."""
    label: str = ""
    unit: str = ""

    @property
    def text(self) -> str:
        """The more readable of the two. A sheet may give the name first and the code second."""
        is_swapped = _is_code(self.label) and not _is_code(self.code)
        return self.code if is_swapped or not self.label else self.label

    @property
    def is_coded(self) -> bool:
        return _is_code(self.code)


def _is_code(text: str) -> bool:
    return re.fullmatch(r"[A-Z\d_.-]*", text) is not None


class DimensionRole(StrEnum):
    AREA = "area"
    PERIOD = "period"
    SERIES = "series"
    IGNORED = "ignored"


@dataclass(frozen=True, slots=True, eq=False)
class Dimension:
    name: str
    categories: Categorical[Category]
    """One entry for each cell."""
    label: str = ""
    role: DimensionRole | None = None
    """What the file says that it is."""
    is_header: bool = False
    """Its categories are the headings of columns, or the names of sheets."""
    total: str = ""
    """The code of the category that the file declares to be the total."""
    is_summable: bool = False
    """The file declares that it has no total, and that its categories may be summed for one."""
    parents: Mapping[str, str] = field(default_factory=dict)
    """The hierarchy that the file declares, by codes."""

    @property
    def size(self) -> int:
        return len(self.categories.items)

    def with_one_spelling(self) -> "Dimension":
        """Labels that differ only in case, spacing or Unicode form take their commonest form."""
        tidy = self.categories.map(lambda category: Category(*map(_tidied, category)))
        usual: dict[Category, Category] = {}
        for number in np.argsort(-np.bincount(tidy.index), kind="stable"):
            usual.setdefault(_folded(tidy.items[number]), tidy.items[number])
        return replace(self, categories=tidy.map(lambda category: usual[_folded(category)]))


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\0", "").split())


def _folded(category: Category) -> Category:
    is_letter = len(category.code) == 1
    return category if is_letter else category._replace(code=category.code.casefold().rstrip("."))


class PointCertainty(Enum):
    """How certain the file format makes it that the point in `1.234` is a decimal point."""

    CERTAIN = auto()
    LIKELY = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class CubeMetadata:
    """What a file says about itself as a whole."""

    title: str = ""
    source: str = ""
    dataset: str = ""
    """Eurostat's code for it."""
    unit: str = ""
    subject: str = ""
    """The field or survey, which may say what a bare title leaves out."""
    subtitle: str = ""
    """A line under the title, which may give the unit."""
    published: date | None = None
    footnotes: tuple[str, ...] = ()
    """Those that the agency requires to be shown with the figures."""


@dataclass(frozen=True, slots=True, eq=False)
class Cube:
    place: str
    about: CubeMetadata
    dimensions: tuple[Dimension, ...]
    cells: Categorical[str]
    flags: Categorical[str]
    """Those that stand apart from the cells."""
    row: Index
    """From 1, like `column`. Both are 0 in a format that has no rows."""
    column: Index
    points: PointCertainty = PointCertainty.CERTAIN

    def __len__(self) -> int:
        return len(self.cells.index)

    def take(self, mask: NDArray[np.bool_]) -> "Cube":
        return replace(
            self,
            dimensions=tuple(
                replace(d, categories=d.categories.take(mask)) for d in self.dimensions
            ),
            cells=self.cells.take(mask),
            flags=self.flags.take(mask),
            row=self.row[mask],
            column=self.column[mask],
        )

    def place_of(self, cell: int) -> str:
        row, column = self.row[cell], self.column[cell]
        return f"{self.place}, row {row}, column {column}" if row else self.place


def stack(place: str, cubes: Sequence[Cube]) -> Cube:
    """One cube from several that have the same dimensions."""
    dimensions = tuple(
        replace(same[0], categories=Categorical.chain([dimension.categories for dimension in same]))
        for same in zip(*(cube.dimensions for cube in cubes), strict=True)
    )
    return replace(
        cubes[0],
        place=place,
        dimensions=dimensions,
        cells=Categorical.chain([cube.cells for cube in cubes]),
        flags=Categorical.chain([cube.flags for cube in cubes]),
        row=np.concatenate([cube.row for cube in cubes]),
        column=np.concatenate([cube.column for cube in cubes]),
    )
