"""Reading a report as a person would: what a sentence leaves out comes from the one before."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from benchmarks.quality.checker import claims, grammar, parts
from benchmarks.quality.checker.claims import Point
from benchmarks.quality.checker.names import Names
from benchmarks.quality.checker.periods import ADJECTIVES, Calendar
from benchmarks.quality.checker.source import (
    SUMMED_AREA,
    Meaning,
    Quantity,
    Source,
    UntrueError,
    require,
)

_MARKS = {"p": "provisional", "e": "estimate", "s": "estimate", "i": "estimate"}
_Said = dict[str, str]
_Remarks = list[tuple[str, _Said]]


@dataclass
class Checker:
    """`sources` are by the calendar's unit, and `areas` gives each code's name."""

    sources: Mapping[str, Source]
    areas: Mapping[str, str]
    publisher: str = ""
    expected: Fraction | None = None
    claims: int = 0

    def errors(self, report: dict[str, Any]) -> Iterator[str]:
        """What is wrong with a report in Kinword's JSON form."""
        source = self.sources[Calendar.of(report["period"]).unit]
        cells = [cell for each in report["paragraphs"] for s in each for cell in s["cells"]]
        cited = source.cited(_keys(cells))
        areas = {cell["area"]: self.areas[cell["area"]] for cell in cells}
        areas |= {code: name for code, name in self.areas.items() if code == SUMMED_AREA}
        reader = _Reader(self, source, Names(cited, areas, self.publisher), report["notes"])
        first = report["paragraphs"][0][0]
        headline = [{"text": report["headline"], "cells": first["cells"], "is_headline": True}]
        for paragraph in (*report["paragraphs"], headline):
            reader.before = None if paragraph is headline else reader.point
            reader.point, reader.marked = None, set()
            for sentence in paragraph:
                try:
                    source.used = set()
                    reader.cited = source.cited(_keys(sentence["cells"]))
                    reader.read(sentence["text"])
                    if "is_headline" not in sentence:
                        _check_cells(sentence["cells"], source)
                except UntrueError as error:
                    yield f"{sentence['text']} [{error}]"


def _keys(cells: Sequence[dict[str, Any]]) -> set[str]:
    return {cell["series"] for cell in cells}


def _check_cells(cells: list[dict[str, Any]], source: Source) -> None:
    needed = set(source.used)
    for cell in (cell for cell in cells if cell["series"] in source.series):
        area, period, key = cell["area"], source.calendar.number(cell["period"]), cell["series"]
        value = source.cell(key, area, period)
        require(value is not None and float(value) == cell["value"], f"{cell} is not in the table")
        needed.discard((area, period, key))
    require(not needed, f"does not cite {sorted(needed)[:3]}")


@dataclass
class _Reader:
    checker: Checker
    source: Source
    names: Names
    notes: list[str]
    cited: list[Meaning] = field(default_factory=list)
    """The sentence's series, which tell apart those that share a subject."""
    marked: set[str] = field(default_factory=set)
    point: Point | None = None
    """What the last clause was about."""
    before: Point | None = None
    """What the paragraph before ended on. Its subject carries over, but not its area or period."""
    lead: parts.Lead | None = None
    year: int = 0
    """The first year that the report names, to which a bare month belongs."""
    is_future: bool = False
    holders: int = 1

    def read(self, text: str) -> None:
        marked = self.names.marked(text)
        status = grammar.STATUS.search(marked)
        self.marked |= {word for word in _MARKS.values() if status and word in status[0]}
        for clause in grammar.CLAUSE_END.split(grammar.STATUS.sub("", marked)):
            past = clause
            for future, verb in grammar.FUTURE.items():
                past = re.sub(future, verb, past)
            rest, remarks = _without_remarks(past)
            matches = ((kind, form.fullmatch(rest)) for kind, form in grammar.FORMS)
            kind, said = next(((k, m.groupdict()) for k, m in matches if m), ("", {}))
            require(kind, f'cannot read "{rest}"')
            self.is_future, self.holders = past != clause or "future" in said, 1
            self.point = getattr(self, f"_{kind}")(said, remarks)
            self.lead = self.lead or parts.Lead(self.point, None)
            for remark_kind, remark in remarks:
                self._remark(remark_kind, remark)
            self._check_status(self.point)
            self.checker.claims += 1 + len(remarks)

    def _value(self, said: _Said, _remarks: _Remarks) -> Point:
        point = self._about(said, lag=0)
        claims.check_number(said["amount"], point.value, point.quantity.unit)
        return point

    def _year_earlier(self, said: _Said, _remarks: _Remarks) -> Point:
        now = self._about(said, lag=0)
        period = self._period("a year earlier", now.period)
        claims.check_number(said["amount"], now.earlier(period), now.quantity.unit)
        return replace(now, period=period)

    def _change(self, said: _Said, _remarks: _Remarks) -> Point:
        size, number = said.get("size") or said.get("plain"), said.get("number")
        period = self._when(said)
        base = self._period(said["base"], period) if said.get("base") else period - 1
        if years := said.get("years"):
            base = (
                period
                - (10 if years == "ten" else claims.count(years)) * self.source.calendar.per_year
            )
        is_yearly = said.get("base") == "a year earlier"
        lag = self.source.calendar.per_year if is_yearly else period - base
        if size:
            is_growth = size.endswith("%")
        else:
            is_flat = said["word"] in ("unchanged", "little changed") and "base" in said
            is_growth = bool(number) or (is_flat and self._has_growth(said, lag))
        point = self._about(said, lag=lag if is_growth else 0)
        require(point.moves == is_growth, "gives a rate's change in per cent")
        if not (said.get("base") or years or is_growth):
            require(point.periods[1:], "has nothing before it")
            base = point.periods[1]
        level = replace(point, quantity=Quantity(point.quantity.series), moves=False)
        own = level if is_growth else point
        unit = own.quantity.unit
        move = point.value if is_growth else own.value - own.earlier(base)
        for word in filter(None, (said["word"], said.get("verb"))):
            claims.check_move(word, size, move, "%" if is_growth and size else "points")
        if is_growth and (number or said.get("amount")):
            require(point.quantity.is_computed, "gives a level that it does not cite")
        if number:
            claims.check_move(said["word"], number, own.value - own.earlier(base), unit)
        if said.get("amount"):
            claims.check_number(said["amount"], own.value, unit)
        if said.get("before"):
            claims.check_number(said["before"], own.earlier(base), unit, may_be_bare=True)
        self.lead = self.lead or parts.Lead(point, base)
        return point

    def _has_growth(self, said: _Said, lag: int) -> bool:
        """A thing that is "little changed" is so in per cent, unless it is a rate or is small."""
        try:
            point = self._about(said, lag=lag)
            return point.moves and (abs(point.value) < Fraction(1, 20) or "amount" not in said)
        except UntrueError:
            return False

    def _move(self, said: _Said, _remarks: _Remarks) -> Point:
        last = self.point
        require(last and (last.moves or said.get("subject")), "a move of nothing")
        lag = self._lag(said.get("span") or ("annual" if said.get("yearly") else None))
        point = self._about(said, lag=lag or (1 if "follows" in said else last.quantity.lag))
        if "follows" in said:
            require(point.period in last.periods[1:2], "is not the period before")
        claims.check_move(said["word"] or said["flat"], said.get("size"), point.value, "%")
        return point

    def _remarked(self, said: _Said, remarks: _Remarks) -> Point:
        require(remarks, "had nothing")
        remark = remarks[0][1]
        said = said | ({"subject": remark["of"]} if remark.get("of") else {})
        is_move = remark.get("most") in ("largest", "smallest")
        lag = (self._lag(said.get("span") or remark["span"]) or 1) if is_move else 0
        point, *others = (self._about(said | {"area": area}, lag=lag) for area in _areas(said))
        require(all(other.value == point.value for other in others), "names one that is not level")
        self.holders = 1 + len(others)
        if said.get("way"):
            claims.check_move(said["way"], None, point.value, "%")
        if said.get("size"):
            value = abs(point.value) if point.moves else point.value
            claims.check_number(said["size"], value, point.quantity.unit)
        return point

    def _gap(self, said: _Said, _remarks: _Remarks) -> Point:
        own, other = self._about(said | {"area": said["own"]}, lag=0), self._value(said, [])
        claims.check_move(said["word"], said["size"], own.value - other.value, "points")
        return other

    def _compared(self, said: _Said, _remarks: _Remarks) -> Point:
        period, lag = self._when(said), 0
        if said["base"]:
            is_yearly = said["base"] == "a year earlier"
            lag = self._lag("annual") if is_yearly else period - self._period(said["base"])
        items = list(grammar.ITEM.finditer(said["items"]))
        require("".join(item[0] for item in items) == said["items"], "cannot read its list")
        for item in items:
            for area in _areas(item.groupdict()):
                point = self._about(said | {"area": area}, lag=lag)
                require(bool(item["word"]) == point.moves, "mixes up a level and a change")
                require(
                    lag or not point.quantity.series.is_sum or point.quantity.unit == "%", "counts"
                )
                if point.moves:
                    claims.check_move(item["word"], item["size"], point.value, "%")
                else:
                    claims.check_number(item["size"], point.value, point.quantity.unit)
                self._check_status(point)
                self.checker.claims += 1
        return point

    def _expected(self, said: _Said, _remarks: _Remarks) -> Point:
        expected = self.checker.expected
        require(expected is not None, "nothing was expected")
        lag = (self._lag(said["span"]) or 1) if said["noun"] == "change" else 0
        point = self._about(said, lag=lag)
        expected *= 1 if point.quantity.unit == "%" else point.quantity.series.scale
        if said.get("word"):
            claims.check_move(said["word"], None, point.value - expected, "")
            claims.check_number(said["amount"], expected, point.quantity.unit)
        else:
            require(abs(point.value - expected) <= max(abs(expected) / 200, 0.05), "was not")
        return point

    def _part(self, said: _Said, _remarks: _Remarks) -> Point:
        require(self.lead, "a part of nothing")
        whole = self.lead.point.quantity.series
        name = said.get("part") or said["subject"]
        own = [s for s in self.cited if s.whole == whole.id and self.names.is_named(s, name)]
        require(own, "is no part of the lead")
        require(not said.get("of") or self.names.is_named(whole, said["of"]), "names another whole")
        if said["way"]:
            require(not said["whole"] or whole in self._series(said["whole"]), "whole")
            span = self._lag(said["span"]) or 1
            require(not self.lead.point.moves or span == self.lead.point.quantity.lag, "span")
        years = self.checker.sources.get("year")
        return parts.check_part(said, own[0], self.lead, years, self.point)

    def _shares(self, said: _Said, _remarks: _Remarks) -> Point:
        whole, rest = self._about(said, lag=0), said["rest"] or ""
        named = [(said["first"], said["size"]), *grammar.SHARE.findall(rest)]
        require(rest == " and ".join(map(" with ".join, named[1:])), "cannot read its list")

        def point_of(mark: str) -> Point:
            if mark.startswith("<a"):
                return replace(whole, area=self.names.area(mark))
            own = (s for s in self.cited if s.whole == whole.quantity.series.id)
            series = next((s for s in own if self.names.is_named(s, mark)), None)
            require(series and series.adds_up, "is no summand of the whole")
            return replace(whole, quantity=Quantity(series))

        parts.check_shares([(point_of(mark), share) for mark, share in named], whole)
        return whole

    def _peak(self, said: _Said, _remarks: _Remarks) -> Point:
        top = self._value(said, [])
        require(self.lead, "the peak of nothing")
        claims.check_peak(top, self._period(said["since"]), self.lead.point.period)
        return top

    def _votes(self, said: _Said, _remarks: _Remarks) -> Point:
        marks = re.findall(r"<p\d+>", said["parties"])
        area, period = self._area(said), self._when(said)
        named = [s for s in self.cited if any(self.names.is_named(s, mark) for mark in marks)]
        require(len(named) == len(marks), "names a party that it does not cite")
        points = [Point(self.source, Quantity(each), False, area, period) for each in named]
        base = self._period(said["base"]) if said["base"] else None
        parts.check_votes(said, points, base)
        return points[0]

    def _remark(self, kind: str, said: _Said) -> None:
        point = self.point
        if point.moves and said.get("most") in ("highest", "lowest"):
            point = replace(point, quantity=Quantity(point.quantity.series), moves=False)
        if point.moves and said["word"]:
            claims.check_move(said["word"], None, point.value, "%")
            require((self._lag(said["span"]) or 1) == point.quantity.lag, "names another span")
        elif said["span"]:
            step = point.period - point.periods[1]
            require(self._lag(said["span"]) == step, "names another span")
        if kind == "rank":
            self._rank(point, said)
        elif kind == "streak":
            claims.check_streak(point, said["word"], claims.count(said["length"]))
        elif kind == "turn":
            claims.check_turn(point, said["word"], self._period(said["since"]))
        else:
            since = self._period(said["since"])
            is_counted = point.moves and point.quantity.is_computed and point.quantity.series.is_sum
            require(said["relative"] or not is_counted, "may be read as a record of the number")
            claims.check_extreme(point, said["most"], since, is_record=kind == "record")

    def _rank(self, point: Point, said: _Said) -> None:
        source, (series, lag) = self.source, point.quantity
        if said["among"] == "categories" or len(self.checker.areas) == 1:
            others = (Quantity(source.series[key], lag) for key in series.siblings)
            found = (source.value(each, point.area, point.period) for each in others)
            values = [value for value in found if value is not None]
        else:
            ranking = source.ranking(point.quantity, point.period, self._least_base(point))
            values = list(ranking.values())
            if said["tied"]:
                tied = {self.names.area(mark) for mark in re.findall(r"<a\d+>", said["tied"])}
                level = {area for area, value in ranking.items() if value == point.value}
                require(level == tied | {point.area}, "names the wrong ties")
        claims.check_rank(point, said, values, self.holders)

    def _least_base(self, point: Point) -> Fraction:
        """What the notes say that an area must start from, to be ranked."""
        notes, (series, lag) = " ".join(self.notes), point.quantity
        if share := re.search(r"under (\d+)% of the average area", notes):
            cells, base = (
                self.source.cells(series.id),
                self.source.calendar.before(point.period, lag),
            )
            known = [cells[a, base][0] for a in self.source.ranked_areas if (a, base) in cells]
            return Fraction(int(share[1]), 100) * sum(known) / max(1, len(known))
        least = re.search(r"count under (\d+)", notes)
        return Fraction(least[1] if least else 0)

    def _check_status(self, point: Point) -> None:
        """A forecast is in the future tense. Any other figure that is not final is marked in its
        paragraph, or has its area in a note."""
        require(self.is_future == ("f" in point.flags), "is in the wrong tense")
        words = {_MARKS[flag] for flag in point.flags if flag in _MARKS}
        name = self.checker.areas[point.area]
        is_noted = any(
            word in note and name in note for word in _MARKS.values() for note in self.notes
        )
        require(not words or self.marked or is_noted or self.is_future, f"does not say {words}")

    def _series(self, subject: str) -> list[Meaning]:
        if subject.endswith("inflation"):
            return [series for series in self.cited if series.subject == "consumer prices"]
        return [series for series in self.cited if self.names.is_named(series, subject)]

    def _about(self, said: _Said, *, lag: int) -> Point:
        last, subject = self.point or self.before, said.get("subject") or ""
        is_inflation = subject.endswith("inflation")
        if is_inflation or subject.startswith("<s"):
            candidates = self._series(subject)
        else:
            require(last, "refers to nothing")
            is_start = subject.startswith("<r")
            require(not is_start or self.names.is_named(last.quantity.series, subject), "whose")
            candidates = [s for s in self.cited if s.subject == last.quantity.series.subject]
            is_inflation = bool(last.quantity.lag) and not last.moves and subject != "they"
        per_year = self.source.calendar.per_year
        moves, lag = bool(lag) and not is_inflation, per_year if is_inflation else lag
        published = {1: ["period"], per_year: ["year"] + ["period"] * (per_year == 1)}
        kinds = [*published.get(lag, []), "level", "index"] if lag else ["rate", "level", "index"]
        found = [series for kind in kinds for series in candidates if series.kind == kind]
        require(found, "speaks of a measure that it does not cite")
        quantity = Quantity(found[0], lag)
        return Point(self.source, quantity, moves, self._area(said), self._when(said))

    def _area(self, said: _Said) -> str:
        if said.get("area"):
            return self.names.area(said["area"])
        require(self.point or list(self.checker.areas.values()) == [""], "names no area")
        return self.point.area if self.point else next(iter(self.checker.areas))

    def _when(self, said: _Said) -> int:
        require(self.point or said.get("when"), "names no period")
        return self._period(said["when"]) if said.get("when") else self.point.period

    def _period(self, text: str, now: int = 0) -> int:
        calendar = self.source.calendar
        if text == "a year earlier":
            return calendar.before(now, calendar.per_year)
        if not self.year and (year := re.search(r"\d{4}", text)):
            self.year = int(year[0])
        require(self.year, "names a period of no year")
        period = calendar.read(text, self.year)
        require(period is not None, f"{text} is of another frequency")
        return period

    def _lag(self, span: str | None) -> int:
        """The periods that "annual" or "four-year" spans. 0 if no span is named."""
        calendar = self.source.calendar
        if not span or span == "annual":
            return calendar.per_year if span else 0
        number, _, unit = span.partition("-")
        is_own = ADJECTIVES.get(span) == calendar.per_year
        require(is_own or unit == calendar.unit, f"{span} does not fit the table")
        return 1 if is_own else claims.count(number)


def _areas(said: _Said) -> list[str]:
    return [said.get("area") or "", *re.findall(r"<a\d+>", said.get("more") or "")]


def _without_remarks(clause: str) -> tuple[str, _Remarks]:
    for kind, form in grammar.REMARKS:
        if found := form.search(clause):
            return clause[: found.start()] + clause[found.end() :], [(kind, found.groupdict())]
    return clause, []
