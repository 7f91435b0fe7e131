"""Reading a report as a person would: what a sentence leaves out comes from the one before."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from benchmarks.quality.checker import claims, grammar
from benchmarks.quality.checker.claims import Point
from benchmarks.quality.checker.source import Quantity, Source, UntrueError, period_number, require

_SPANS = {"annual": "year", "monthly": "month"}
_MARKS = {"p": "provisional", "e": "estimate", "f": "forecast"}


class Checker:
    """`areas` gives the code of each area's name."""

    def __init__(self, source: Source, areas: dict[str, str]) -> None:
        self.source = source
        self.meanings = {f"<a{n}>": code for n, code in enumerate(areas.values())}
        self.meanings |= {f"<s{n}>": subject for n, subject in enumerate(source.series)}
        self._marks = {name.lower(): f"<a{n}>" for n, name in enumerate(areas)}
        for n, subject in enumerate(source.series):
            self._marks |= dict.fromkeys(
                (subject.lower(), subject.lower().removeprefix("the ")), f"<s{n}>"
            )
        names = "|".join(map(re.escape, sorted(self._marks, key=len, reverse=True)))
        self._names = re.compile(rf"\b(?:{names})\b")
        self.claims = 0

    def errors(self, report: dict[str, Any]) -> Iterator[str]:
        """What is wrong with a report in Kinword's JSON form."""
        reader = _Reader(self, [self.marked(note) for note in report["notes"]])
        headline = [{"text": report["headline"]}]
        for paragraph in (*report["paragraphs"], headline):
            reader.point, reader.marked = None, set()
            for sentence in paragraph:
                try:
                    self.source.used.clear()
                    reader.read(sentence["text"])
                    if "cells" in sentence:
                        self._check_cells(sentence["cells"])
                except UntrueError as error:
                    yield f"{sentence['text']} [{error}]"

    def marked(self, text: str) -> str:
        return self._names.sub(lambda name: self._marks[name[0]], text.lower().removesuffix("."))

    def _check_cells(self, cells: list[dict[str, Any]]) -> None:
        needed = set(self.source.used)
        for cell in cells:
            area, period, series = cell["area"], period_number(cell["period"]), cell["series"]
            value, _ = self.source.cell(series, area, period)
            require(
                value is not None and float(value) == cell["value"], f"{cell} is not in the file"
            )
            needed.discard((area, period, series))
        require(not needed, f"does not cite {sorted(needed)[:3]}")


@dataclass
class _Reader:
    checker: Checker
    notes: list[str]
    marked: set[tuple[Quantity, str, int]] = field(default_factory=set)
    point: Point | None = None
    """What the last clause was about."""
    year: int | None = None
    """The first year that the report names, to which a bare month belongs."""

    def read(self, text: str) -> None:
        marked = self.checker.marked(text)
        status = grammar.STATUS.search(marked)
        for clause in grammar.CLAUSE_END.split(grammar.STATUS.sub("", marked)):
            clause, remarks = _without_remarks(clause)
            matches = ((kind, form.fullmatch(clause)) for kind, form in grammar.FORMS)
            kind, said = next(((k, m.groupdict()) for k, m in matches if m), ("", {}))
            require(kind, f'cannot read "{clause}"')
            self.point = getattr(self, f"_{kind}")(said, remarks)
            for remark_kind, remark in remarks:
                self._remark(remark_kind, remark)
            self._check_status(status[0] if status else "")
            self.checker.claims += 1 + len(remarks)

    def _value(self, said: dict[str, str], _remarks: list[Any]) -> Point:
        point = self._about(said, span="")
        claims.check_number(said["amount"], point.value, point.source.unit(point.quantity))
        return point

    def _year_earlier(self, said: dict[str, str], _remarks: list[Any]) -> Point:
        now = self._about(said, span="")
        period = now.period - now.source.per_year
        claims.check_number(said["amount"], now.earlier(period), now.source.unit(now.quantity))
        return replace(now, period=period)

    def _change(self, said: dict[str, str], _remarks: list[Any]) -> Point:
        own, source = self._about(said, span=""), self.checker.source
        base = self._period(said.get("base"), own.period - 1, own.period - source.per_year)
        size, unit = said.get("size"), source.unit(own.quantity)
        is_growth = (
            size.endswith("%") if size else unit != "%" and "base" in said and "before" not in said
        )
        point = own
        if is_growth:
            span = {1: "month", source.per_year: "year"}.get(own.period - base)
            require(span, "growth over an unknown span")
            point = self._about(said, span=span)
            require(point.moves, "gives a rate's change in per cent")
        move = point.value if is_growth else own.value - own.earlier(base)
        for word in filter(None, (said["word"], said.get("verb"))):
            claims.check_move(word, size, move, "%" if is_growth else "points")
        if said.get("amount"):
            claims.check_number(said["amount"], own.value, unit)
        if said.get("before"):
            claims.check_number(said["before"], own.earlier(base), "")
        return point

    def _move(self, said: dict[str, str], _remarks: list[Any]) -> Point:
        require(self.point and self.point.moves, "a move of nothing")
        last, span = self.point, _SPANS.get(said.get("span") or "")
        is_earlier = "yearly" in said or "follows" in said
        if said.get("yearly"):
            span = "year"
        elif is_earlier and not span:
            span = "year" if last.source.per_year == 1 else "month"
        point = self._about(said, span=span or last.quantity.span)
        require(not is_earlier or point.period == last.period - 1, "is not the period before")
        claims.check_move(said["word"] or said["flat"], said.get("size"), point.value, "%")
        return point

    def _remarked(self, said: dict[str, str], remarks: list[Any]) -> Point:
        require(remarks, "had nothing")
        point = self._about(said, span=self._span(remarks[0][1]))
        value = abs(point.value) if point.moves else point.value
        claims.check_number(said["size"], value, point.source.unit(point.quantity))
        return point

    def _gap(self, said: dict[str, str], _remarks: list[Any]) -> Point:
        own, other = self._about(said | {"area": said.get("own")}, span=""), self._value(said, [])
        claims.check_move(said["word"], said["size"], own.value - other.value, "points")
        return other

    def _remark(self, kind: str, said: dict[str, str]) -> None:
        point = self.point
        if point.moves and said["word"]:
            claims.check_move(said["word"], None, point.value, "%")
            require(self._span(said) == point.quantity.span, "names another span")
        if kind == "rank":
            claims.check_rank(point, said)
        elif kind == "streak":
            claims.check_streak(point, said["word"], claims.count(said["length"]))
        elif kind == "turn":
            claims.check_turn(point, said["word"], self._period(said["since"]))
        else:
            since = self._period(said["since"])
            claims.check_extreme(point, said["most"], since, is_record=kind == "record")

    def _span(self, remark: dict[str, str]) -> str:
        """In a yearly table, a bare "rise" is an annual one."""
        is_yearly = remark["word"] and self.checker.source.per_year == 1
        return _SPANS.get(remark["span"], "year" if is_yearly else "")

    def _check_status(self, marks: str) -> None:
        """A figure that is not final is marked in its paragraph, or has its area in a note."""
        point, used = self.point, set(self.checker.source.used)
        for flag in set(point.source.flags(point.quantity, point.area, point.period)) & set(_MARKS):
            key = point.quantity, point.area, point.period
            if _MARKS[flag] in marks:
                self.marked.add(key)
            notes = (note for note in self.notes if _MARKS[flag] in note)
            noted = {self.checker.meanings[a] for n in notes for a in re.findall(r"<a\d+>", n)}
            require(key in self.marked or point.area in noted, f"does not mark the flag {flag}")
        point.source.used = used

    def _about(self, said: dict[str, str], *, span: str) -> Point:
        last, meanings, subject = self.point, self.checker.meanings, said.get("subject") or ""
        if subject.endswith("inflation"):
            quantity, moves = Quantity("consumer prices", "year"), False
        elif subject in meanings:
            quantity, moves = Quantity(meanings[subject], span), bool(span)
        else:
            require(last, "refers to nothing")
            is_same_rate = not span and not last.moves
            quantity = last.quantity if is_same_rate else Quantity(last.quantity.subject, span)
            moves = bool(span) and (last.moves or subject != "the rate")
        require(last or (said.get("area") and said.get("when")), "names no area or period")
        area = meanings[said["area"]] if said.get("area") else last.area
        period = self._period(said["when"]) if said.get("when") else last.period
        return Point(self.checker.source, quantity, moves, area, period)

    def _period(self, text: str | None, unsaid: int = 0, year_earlier: int = 0) -> int:
        if not text or text == "a year earlier":
            return year_earlier if text else unsaid
        month, _, year = text.partition(" ")
        if month.isdigit():
            return int(month)
        self.year = self.year or (int(year) if year else None)
        require(self.year, "names a month of no year")
        return int(year or self.year) * 12 + grammar.MONTHS.split("|").index(month)


def _without_remarks(clause: str) -> tuple[str, list[tuple[str, dict[str, str]]]]:
    remarks = []
    for kind, form in grammar.REMARKS:
        if found := form.search(clause):
            remarks.append((kind, found.groupdict()))
            clause = clause[: found.start()] + clause[found.end() :]
    return clause, remarks
