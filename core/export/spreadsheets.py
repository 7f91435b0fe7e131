"""Decisions, sets and candidates as the sheets of a TSV or XLSX export."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from core.export.etymon_texts import citations_text, donors_text, proto_forms_text, role_text
from core.export.findings import Findings, Lexicon
from core.io.sheet_output import CellValue, OutputSheet
from core.lexicon.entries import gloss_text
from core.review.decisions import Decision

_DETAILS = ("id", "pos", "homonym", "transcribed", "gloss", "source", "origin")
_VERDICT_COLUMNS = ("verdict", "author", "time")
_NOTE_COLUMNS = ("note", "citation", "proto_form", "borrower", "donor")


@dataclass(frozen=True, slots=True)
class RankedPair:
    """A pair that a model proposes, and the team's verdict on it so far."""

    a: int
    b: int
    rank: int
    probability: float
    verdict: str


def decisions_table(findings: Findings) -> OutputSheet:
    """A row for each author's verdict on each pair, as `kinword labels` reads it."""
    pair_row = _PairRows(findings.lexicon)

    def row(d: Decision) -> list[CellValue]:
        words = findings.lexicon.words
        a, b = (d.a, d.b) if words[d.a].language <= words[d.b].language else (d.b, d.a)
        time = d.time.isoformat(timespec="seconds") + "Z"
        borrower = {a: "a", b: "b"}.get(d.borrower or 0, "")
        verdict = d.verdict or "", d.author, time
        details = d.note, d.citation, d.proto_form, borrower, d.donor
        standing = findings.standings[d.pair]
        team = "yes" if d.settles else "", standing.name, standing.earlier_verdict(d) or ""
        return pair_row(a, b, (*verdict, *details, *team))

    columns = (*_VERDICT_COLUMNS, *_NOTE_COLUMNS, "settles", "team_verdict", "earlier_verdict")
    return OutputSheet("Decisions", _header(*columns), map(row, findings.decisions))


def candidates_table(lexicon: Lexicon, candidates: Iterable[RankedPair]) -> OutputSheet:
    pair_row = _PairRows(lexicon)
    rows = (pair_row(c.a, c.b, (c.rank, round(c.probability, 4), c.verdict)) for c in candidates)
    return OutputSheet("Candidates", _header("rank", "probability", "verdict"), rows)


def sets_table(findings: Findings) -> OutputSheet:
    """A row for each member of each etymon."""

    def rows() -> Iterator[Sequence[CellValue]]:
        for etymon in findings.etymons:
            works = citations_text(etymon, findings.bibliography)
            notes = proto_forms_text(etymon), works, etymon.note
            for member in etymon.members:
                word = member.word
                named = word.language, word.headword, gloss_text(word.glosses)
                role = role_text(member, etymon), donors_text(member, etymon)
                yield etymon.number, *named, *notes, word.origin.value, *role

    header = "set lang word gloss proto_form citation note origin role donor"
    return OutputSheet("Sets", header.split(), rows())


def sources_table(lexicon: Lexicon) -> OutputSheet:
    rows = [(credit.name, credit.credit, credit.licence) for credit in lexicon.credits]
    return OutputSheet("Sources", ("source", "credit", "licence"), rows)


def _header(*columns: str) -> tuple[str, ...]:
    details = (f"{detail}_{side}" for side in "ab" for detail in _DETAILS)
    return "lang_a", "word_a", "lang_b", "word_b", *columns, *details


class _PairRows:
    """Builds a pair's row: the two words, the given cells, then each word's details."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._details = cache(self._describe)

    def __call__(self, a: int, b: int, cells: Sequence[CellValue]) -> list[CellValue]:
        first, second = self._lexicon.words[a], self._lexicon.words[b]
        names = first.language, first.headword, second.language, second.headword
        return [*names, *cells, *self._details(a), *self._details(b)]

    def _describe(self, word_id: int) -> tuple[CellValue, ...]:
        word = self._lexicon.words[word_id]
        sources = "; ".join(map(str, self._lexicon.sources.get(word_id, ())))
        transcribed = "yes" if word.transcribed else "no"
        about = gloss_text(word.glosses), sources, word.origin.value
        return word.id, word.pos, word.homonym, transcribed, *about
