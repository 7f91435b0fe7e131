"""Rankings and scores as TSV. Millions of rows are put together by PyArrow, not one by one."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.cognates.ranking import places_within
from core.cognates.scorer import Rows
from core.errors import KinwordError, Problem
from core.io.files import File
from core.io.sheet_output import write_tsv
from core.io.sheets import read_records
from core.lexicon.entries import Word
from core.progress import Steps
from db.store import Store
from kinword.cognates.evidence import vocabulary
from kinword.cognates.scoring import ScoredPairs, rank_words, rows_of, score_pairs
from kinword.lexicon import lookup
from kinword.lexicon.lookup import IDENTIFYING, WordReference, identifying_cells

MOST_CANDIDATES = 50_000_000
_DETAIL_COLUMNS = [f"{name}_{side}" for side in "ab" for name in IDENTIFYING]
RANK_HEADER = ["word_a", "word_b", "rank", "probability", *_DETAIL_COLUMNS, "loan"]
_BLOCK = 200_000


@dataclass(frozen=True, slots=True)
class ScoredTable:
    header: list[str]
    rows: list[list[object]]
    problems: list[Problem]


def ranking_lines(
    store: Store, a: str, b: str, words: Sequence[Word] | None, *, top: int, model: str
) -> Steps[Iterator[str]]:
    """Blocks of lines under `RANK_HEADER`, for these words in their order or for all."""
    own, other = vocabulary(store, a), vocabulary(store, b)
    count = len(own.words if words is None else words) * min(top, len(other.words))
    if count > MOST_CANDIDATES:
        raise KinwordError(
            f"That would be {count:,} candidates, and the limit is {MOST_CANDIDATES:,}. "
            "Lower --top, or name fewer words with --words."
        )
    found = yield from rank_words(store, a, b, words, top=min(top, len(other.words)), model=model)
    return _lines(found, own.words, other.words, None if words is None else rows_of(own, words))


def scored_table(store: Store, a: str, b: str, file: File, *, model: str) -> Steps[ScoredTable]:
    """The file's rows with their own columns, the probabilities, and which words were meant."""
    known = lookup.columns("a") | lookup.columns("b")
    records = read_records(file, known, required=("word_a", "word_b"))
    sides = []
    for side, code in (("a", a), ("b", b)):
        references = [WordReference.from_row(r.place, r.values, side, code) for r in records]
        places = (record.place for record in records)
        sides.append(list(map(lookup.unless_predicted, places, lookup.resolve(store, references))))
    named = list(zip(records, *sides, strict=True))
    problems = [word for _, *pair in named for word in pair if isinstance(word, Problem)]
    found = [(r, x, y) for r, x, y in named if isinstance(x, Word) and isinstance(y, Word)]
    scores = yield from score_pairs(store, a, b, [(x, y) for _, x, y in found], model=model)
    columns = dict.fromkeys(name for record in records for name in record.values)
    own = [name for name in columns if name and name not in (*known, "probability", "loan")]
    rows: list[list[object]] = []
    for (record, x, y), score, loan in zip(found, scores.probability, scores.loan, strict=True):
        cells = [record.values.get(name, "") for name in ("word_a", "word_b", *own)]
        details = *identifying_cells(x), *identifying_cells(y)
        rows.append([*cells, score, *details, "" if np.isnan(loan) else loan])
    header = ["word_a", "word_b", *own, "probability", *_DETAIL_COLUMNS, "loan"]
    return ScoredTable(header, rows, problems)


def _lines(
    found: ScoredPairs, a: Sequence[Word], b: Sequence[Word], order: Rows | None
) -> Iterator[str]:
    position = np.arange(len(a))
    if order is not None:
        position[order] = np.arange(len(order))
    # Probabilities are not negative, so their bits sort as they do, and one key sorts by both.
    bits = found.probability.astype(np.float32).view(np.int32)
    places = np.argsort((position[found.a] << 32) - bits, kind="stable")
    ranks = places_within(position[found.a[places]]) + 1
    (words_a, details_a), (words_b, details_b) = _cells(a), _cells(b)
    for start in range(0, len(places), _BLOCK):
        block = places[start : start + _BLOCK]
        rows_a, rows_b = found.a[block], found.b[block]
        numbers = ranks[start : start + _BLOCK], found.probability[block]
        columns = (
            words_a.take(rows_a),
            words_b.take(rows_b),
            *(pc.cast(pa.array(column), pa.string()) for column in numbers),
            details_a.take(rows_a),
            details_b.take(rows_b),
            pc.cast(pa.array(found.loan[block], from_pandas=True), pa.string()).fill_null(""),
        )
        lines = pc.binary_join_element_wise(*columns, "\t")
        text = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")
        yield text[0].as_py() + "\n"


def _cells(words: Sequence[Word]) -> tuple[pa.Array, pa.Array]:
    """Each word's headword and its details, quoted as TSV needs."""
    details = ["\t".join(map(str, identifying_cells(word))) for word in words]
    return pa.array([_quoted(word.headword) for word in words]), pa.array(details)


def _quoted(text: str) -> str:
    if text.isalpha():
        return text
    stream = io.StringIO()
    write_tsv(stream, (), [[text]])
    return stream.getvalue()[:-1]
