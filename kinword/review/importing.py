"""Importing a table of decisions. What the store already says is not recorded again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from core.cognates.verdicts import Pair, Verdict
from core.errors import Problem
from core.io.files import File
from core.io.sheets import NamedRow, heading_key, read_records
from core.io.times import read_times
from core.lexicon.entries import Word
from core.review.decisions import TEXT_FIELDS, Decision, in_force, new_uid
from core.review.names import name_key, unnamed_author
from db.base import now
from db.review import decisions, reviewers
from db.review.decision_cache import decision_cache
from db.store import Store
from kinword.lexicon import lookup

_COLUMNS = {
    **lookup.columns("a"),
    **lookup.columns("b"),
    "lang_a": ("language_a", "lang_1", "language_1"),
    "lang_b": ("language_b", "lang_2", "language_2"),
    "verdict": ("decision", "label", "judgement", "judgment"),
    "author": ("reviewer", "annotator"),
    "time": ("date", "timestamp"),
    "note": ("notes", "comment"),
    "citation": ("reference",),
    "proto_form": ("reconstruction",),
    "borrower": (),
    "donor": (),
    "settles": (),
    "earlier_verdict": (),
}
_REQUIRED = ("lang_a", "word_a", "lang_b", "word_b", "verdict")
_SYNONYMS = {
    Verdict.COGNATE: ("cognates", "inherited"),
    Verdict.LOAN: ("loans", "loanword", "borrowed", "borrowing"),
    Verdict.UNRELATED: ("notrelated", "rejected"),
    Verdict.UNSURE: ("uncertain", "notsure"),
}
_VERDICTS = {name: v for v, others in _SYNONYMS.items() for name in (v.value, *others)}
_IMPORT_BATCH = "import "
# An export gives times to the second.
_ROUNDING = timedelta(seconds=1)


@dataclass(frozen=True, slots=True)
class Imported:
    """`known` counts the decisions that the store already had. `batch` undoes the added ones."""

    added: int
    known: int
    problems: list[Problem]
    batch: str

    def __str__(self) -> str:
        skipped = sum(problem.skipped for problem in self.problems)
        return (
            f"Decisions added: {self.added:,}. Already known: {self.known:,}. Skipped: {skipped:,}."
        )


def import_labels(store: Store, file: File, *, author: str = "") -> Imported:
    """Record a table's decisions in one batch. `author` signs the rows that name nobody."""
    author = author.strip() or unnamed_author(file.name, file.data)
    records = read_records(file, _COLUMNS, required=_REQUIRED)
    references = [
        lookup.WordReference.from_row(r.place, r.values, side) for r in records for side in "ab"
    ]
    found = lookup.resolve(store, references, gone=True)
    times = read_times(record.values["time"] for record in records)
    problems: list[Problem] = []
    rows: list[tuple[str, Decision]] = []
    earlier: dict[str, Verdict] = {}
    for record, a, b in zip(records, found[::2], found[1::2], strict=True):
        read = _read(record, a, b, author, problems)
        if isinstance(read, Problem):
            problems.append(read)
        else:
            rows.append((record.place, replace(read, time=_time(record, times, problems))))
            if verdict := _VERDICTS.get(heading_key(record.values["earlier_verdict"])):
                earlier[read.uid] = verdict
    return record_new(store, _last_of_each(rows, problems), problems, earlier)


def record_new(
    store: Store,
    rows: Iterable[tuple[str, Decision]],
    problems: list[Problem],
    earlier: Mapping[str, Verdict] | None = None,
) -> Imported:
    """Record each decision, given with its place, unless its author has made it or a later one.

    `earlier` has, by a decision's uid, its author's verdict before the pair was settled.
    """
    logs, names = decision_cache(store).logs, reviewers.names(store)
    rows, earlier = list(rows), earlier or {}
    first = {d.pair: d.time for _, d in sorted(rows, key=lambda row: row[1].time, reverse=True)}
    before, new, known = [], [], 0
    for place, decision in rows:
        own = _own_lines(logs.get(decision.pair, []), names.current(decision.author))
        current = in_force(own)
        if current and current[0].content == decision.content:
            known += 1
        elif any(_is_later(line, decision) for line in own):
            since = f"decided this pair as {current[0].verdict}" if current else "withdrawn this"
            cause = f"{own[0].author} has since {since}."
            problems.append(Problem(place, cause, "Empty the row's time to use it all the same."))
        else:
            new.append(decision)
            if not own and (verdict := earlier.get(decision.uid)):
                borrower = None if decision.settles else decision.direction
                said = Decision(*decision.pair, verdict, decision.author, borrower=borrower)
                before.append(replace(said, time=first[decision.pair] - _ROUNDING))
    batch = _IMPORT_BATCH + new_uid()
    decisions.record(store, (replace(decision, batch=batch) for decision in before + new))
    return Imported(len(new), known, problems, batch)


def _own_lines(log: list[Decision], author: str) -> list[Decision]:
    """The author's part of a pair's log. An import that was undone is as if never made."""
    imported = {d.uid for d in log if d.batch.startswith(_IMPORT_BATCH)}
    gone = imported & {d.undoes for d in log}
    return [d for d in log if d.author == author and gone.isdisjoint((d.uid, d.undoes))]


def _is_later(line: Decision, row: Decision) -> bool:
    """Whether the stored `line` supersedes the imported `row`.

    It does if it is newer, or if the row was exported from it and it no longer holds.
    """
    is_source = line.content == row.content and line.time.replace(microsecond=0) == row.time
    return is_source or line.time > row.time + _ROUNDING


def _read(
    record: NamedRow, a: Word | Problem, b: Word | Problem, author: str, problems: list[Problem]
) -> Decision | Problem:
    if isinstance(a, Problem):
        return a
    if isinstance(b, Problem):
        return b
    cells = record.values
    verdict = _VERDICTS.get(heading_key(cells["verdict"]))
    if verdict is None:
        cause = f'"{cells["verdict"][:80]}" is not a verdict.'
        return Problem(record.place, cause, "Write cognate, loan, unrelated or unsure.")
    if a.id == b.id:
        return Problem(record.place, "Both sides are the same word.", "Name two words.")
    author = " ".join((cells["author"] or author).split())
    texts: dict[str, Any] = {name: cells[name] for name in TEXT_FIELDS}
    borrower = _borrower(record, a, b, problems)
    settles = cells["settles"].casefold() in ("yes", "true", "1")
    return Decision(a.id, b.id, verdict, author, borrower=borrower, settles=settles, **texts)


def _borrower(record: NamedRow, a: Word, b: Word, problems: list[Problem]) -> int | None:
    cell = record.values["borrower"].casefold()
    sides = {a.language: a.id, b.language: b.id, "a": a.id, "b": b.id}
    if cell and cell not in sides:
        cause = f'The borrower "{cell[:80]}" is neither word, so the direction is left out.'
        problems.append(Problem(record.place, cause, "Write a or b.", skipped=False))
    return sides.get(cell)


def _time(record: NamedRow, times: Mapping[str, datetime], problems: list[Problem]) -> datetime:
    cell = record.values["time"]
    if cell and cell not in times:
        cause = f'The time "{cell[:80]}" is unclear, so the time of import is used.'
        remedy = "Write it as 2025-03-31 14:05."
        problems.append(Problem(record.place, cause, remedy, skipped=False))
    return min(times.get(cell, datetime.max), now())


def _last_of_each(
    rows: Iterable[tuple[str, Decision]], problems: list[Problem]
) -> Iterable[tuple[str, Decision]]:
    """Of one author's rows on one pair, the last holds, as it would in the log."""
    last: dict[tuple[Pair, str], tuple[str, Decision]] = {}
    for place, decision in rows:
        earlier = last.pop((decision.pair, name_key(decision.author)), None)
        if earlier and earlier[1].verdict is not decision.verdict:
            cause = f"The same pair has another verdict in {place}, which is used."
            problems.append(Problem(earlier[0], cause, "Delete the row that is wrong."))
        last[decision.pair, name_key(decision.author)] = place, decision
    return last.values()
