"""Decisions, sets and candidates as tables, in TSV or XLSX."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from core.errors import KinwordError
from core.export.findings import Findings, Lexicon
from core.io.sheets import write_tsv
from core.lexicon.entries import gloss_text
from core.review.decisions import Decision

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

Cell = str | int | float

_DETAILS = ("id", "pos", "homonym", "transcribed", "gloss", "source")
_NAMING = ("lang_a", "word_a", "lang_b", "word_b")
_DETAILING = tuple(f"{detail}_{side}" for side in "ab" for detail in _DETAILS)
_DECIDING = ("verdict", "author", "time", "note", "citation", "proto_form", "borrower", "donor")
_SHEET_ROWS = 1_048_575
# A workbook is written faster from memory, but a longer one would take too much of it.
_ROWS_IN_MEMORY = 100_000


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


@dataclass(frozen=True, slots=True)
class RankedPair:
    """A pair that a model proposes, and the team's verdict on it so far."""

    a: int
    b: int
    rank: int
    probability: float
    verdict: str


def decisions_table(findings: Findings) -> Table:
    """A row for each author's verdict on each pair, as `kinword labels` reads it."""
    pair_row = _PairRows(findings.lexicon)

    def row(d: Decision) -> list[Cell]:
        words = findings.lexicon.words
        a, b = (d.a, d.b) if words[d.a].language <= words[d.b].language else (d.b, d.a)
        time = d.time.isoformat(timespec="seconds") + "Z"
        borrower = {a: "a", b: "b"}.get(d.borrower or 0, "")
        said = (
            d.verdict or "",
            d.author,
            time,
            d.note,
            d.citation,
            d.proto_form,
            borrower,
            d.donor,
        )
        return pair_row(a, b, (*said, "yes" if d.settles else "", findings.standings[d.pair].name))

    header = (*_NAMING, *_DECIDING, "settles", "team_verdict", *_DETAILING)
    return Table("Decisions", header, map(row, findings.decisions))


def candidates_table(lexicon: Lexicon, candidates: Iterable[RankedPair]) -> Table:
    pair_row = _PairRows(lexicon)
    rows = (pair_row(c.a, c.b, (c.rank, round(c.probability, 4), c.verdict)) for c in candidates)
    return Table("Candidates", (*_NAMING, "rank", "probability", "verdict", *_DETAILING), rows)


def sets_table(findings: Findings) -> Table:
    def rows() -> Iterator[Sequence[Cell]]:
        for number, cognates in enumerate(findings.sets, start=1):
            said = findings.annotations[number - 1]
            for word in cognates.words:
                gloss = gloss_text(findings.lexicon.words[word.id].glosses)
                yield (
                    number,
                    word.language,
                    word.headword,
                    gloss,
                    said.proto_form,
                    said.citation,
                    said.note,
                )

    return Table("Sets", ("set", "lang", "word", "gloss", "proto_form", "citation", "note"), rows())


def sources_table(lexicon: Lexicon) -> Table:
    rows = [(credit.name, credit.credit, credit.licence) for credit in lexicon.credits]
    return Table("Sources", ("source", "credit", "licence"), rows)


def write_text(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_tsv(stream, table.header, table.rows)


def write_workbook(tables: Sequence[Table], path: Path) -> None:
    import xlsxwriter

    contents = [list(islice(table.rows, _SHEET_ROWS + 1)) for table in tables]
    longest = max(map(len, contents))
    if longest > _SHEET_ROWS:
        raise KinwordError("That is more rows than a spreadsheet holds. Export it as TSV.")
    options = {"constant_memory": longest > _ROWS_IN_MEMORY}
    with path.open("wb") as stream, xlsxwriter.Workbook(stream, options) as book:
        for table, rows in zip(tables, contents, strict=True):
            sheet = book.add_worksheet(table.title)
            sheet.write_row(0, 0, table.header, book.add_format({"bold": True}))
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(table.header) - 1, 14)
            _fill(sheet, rows)


def as_file(table: Table, suffix: Literal["xlsx", "tsv"]) -> bytes:
    """For a download."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        if suffix == "xlsx":
            write_workbook([table], path)
        else:
            write_text(table, path)
        return path.read_bytes()


def _fill(sheet: "Worksheet", rows: Iterable[Sequence[Cell]]) -> None:
    """Text is written as text, so `=1+1` is no formula and `007` no number."""
    for number, row in enumerate(rows, start=1):
        for column, cell in enumerate(row):
            if not isinstance(cell, str):
                sheet.write_number(number, column, cell)
            elif cell:
                sheet.write_string(number, column, cell)


class _PairRows:
    """Rows that name two words, say something of them, and end with each word's details."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._details = cache(self._describe)

    def __call__(self, a: int, b: int, said: Sequence[Cell]) -> list[Cell]:
        first, second = self._lexicon.words[a], self._lexicon.words[b]
        names = first.language, first.headword, second.language, second.headword
        return [*names, *said, *self._details(a), *self._details(b)]

    def _describe(self, word_id: int) -> tuple[Cell, ...]:
        word = self._lexicon.words[word_id]
        sources = "; ".join(map(str, self._lexicon.sources.get(word_id, ())))
        transcribed = "yes" if word.transcribed else "no"
        return word.id, word.pos, word.homonym, transcribed, gloss_text(word.glosses), sources
