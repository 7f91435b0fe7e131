"""Numbering the letters that a network reads."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

WORD_LETTERS = 20
_SPARE_ROWS = 256


@dataclass(frozen=True)
class Alphabet:
    """A symbol is a letter or, if `by_language`, a language code and a letter, as in "sme:á".

    Row 0 is padding. The thesis lists the test languages' letters beforehand and leaves their
    weights random. Here such letters fall on spare rows, to the same effect.
    """

    symbols: Sequence[str]
    by_language: bool

    @classmethod
    def of(cls, words: Mapping[str, Iterable[str]], *, by_language: bool) -> Self:
        symbols = {
            f"{language}:{letter}" if by_language else letter
            for language, spellings in words.items()
            for letter in set("".join(spellings))
        }
        return cls(sorted(symbols), by_language)

    def __len__(self) -> int:
        return 1 + len(self.symbols) + _SPARE_ROWS

    def row(self, language: str, letter: str) -> int:
        symbol = f"{language}:{letter}" if self.by_language else letter
        spare = 1 + len(self.symbols) + zlib.crc32(symbol.encode()) % _SPARE_ROWS
        return self._rows.get(symbol, spare)

    def rows(self, language: str, words: Sequence[str]) -> NDArray[np.int32]:
        """A line for each word, cut or padded to the same length."""
        codes = np.array(words, f"U{WORD_LETTERS}").view(np.uint32).reshape(-1, WORD_LETTERS)
        used = np.unique(codes)
        rows = [self.row(language, chr(code)) if code else 0 for code in used.tolist()]
        return np.array(rows, np.int32)[np.searchsorted(used, codes)]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {symbol: row for row, symbol in enumerate(self.symbols, start=1)}
