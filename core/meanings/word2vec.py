"""The text format of word2vec and fastText: a word and its numbers on each line."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO

import numpy as np

from core.errors import KinwordError
from core.meanings.senses import term
from core.text.vectors import NamedVectors, Vectors, unit

MOST_WORDS = 200_000
MOST_DIMENSIONS = 1_024
_LINE_BYTES = 40 * MOST_DIMENSIONS
_REMEDY = "Use the text format of word2vec or fastText (.vec or .txt), in UTF-8."


def read_vectors(name: str, stream: BinaryIO) -> NamedVectors:
    """The first `MOST_WORDS` lines, which in published files are the commonest words.

    As in Alnajjar (2021, section 4), compound marks (`kala#keitto`) and parts of speech
    (`рыба_NOUN`) are removed, and a word that then recurs gets the mean of its vectors.
    """
    lines = _lines(name, stream)
    first = next(lines, None)
    if first is None:
        raise KinwordError(f"{name} has no vectors. {_REMEDY}")
    is_header = len(first[1]) == 2 and all(n.isdecimal() and len(n) < 12 for n in first[1])
    dimension = int(first[1][1]) if is_header else len(first[1]) - 1
    if not 2 <= dimension <= MOST_DIMENSIONS:
        raise KinwordError(
            f"{name}, line {first[0]}: a vector has 2 to {MOST_DIMENSIONS:,} numbers, "
            f"not {dimension}. {_REMEDY}"
        )
    sums: dict[str, Vectors] = {}
    for number, cells in islice(lines if is_header else chain([first], lines), MOST_WORDS):
        word, vector = _row(cells, dimension, f"{name}, line {number}")
        sums[word] = sums.get(word, 0) + vector
    if not sums:
        raise KinwordError(f"{name} has no vectors. {_REMEDY}")
    return NamedVectors(list(sums), unit(np.array(list(sums.values()))).astype(np.float16))


def vector_lines(names: Sequence[str], vectors: Vectors) -> Iterable[str]:
    """The format has no way to write a space in a word, so it becomes an underscore."""
    yield f"{len(names)} {vectors.shape[1]}\n"
    numbers = " %.4f" * vectors.shape[1]
    for name, vector in zip(names, vectors, strict=True):
        yield f"{'_'.join(name.split())}{numbers % tuple(vector.tolist())}\n"


def _lines(name: str, stream: BinaryIO) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(iter(lambda: stream.readline(_LINE_BYTES), b""), 1):
        if len(line) == _LINE_BYTES:
            raise KinwordError(f"{name}, line {number}: the line is too long. {_REMEDY}")
        try:
            # Split as bytes, since fastText's words may hold Unicode's other spaces.
            cells = [cell.decode() for cell in line.removeprefix(b"\xef\xbb\xbf").split()]
        except UnicodeDecodeError as error:
            raise KinwordError(f"{name}, line {number}: this is not text. {_REMEDY}") from error
        if cells:
            yield number, cells


def _row(cells: list[str], dimension: int, place: str) -> tuple[str, Vectors]:
    if len(cells) != dimension + 1:
        raise KinwordError(
            f"{place}: a word and {dimension} numbers were expected, but the line has "
            f"{len(cells)} items. Mend or delete the line."
        )
    try:
        vector = np.array(cells[1:], np.float64)
    except ValueError:
        vector = np.array([np.nan])
    if not (np.abs(vector) < 1e15).all():
        raise KinwordError(f"{place}: not all are numbers such as -0.25. Mend or delete the line.")
    stem, _, tag = cells[0].rpartition("_")
    word = stem if stem and tag.isupper() else cells[0]
    return term(word.replace("#", "").replace("_", " ")).text, vector.astype(np.float32)
