"""Putting marks in place of a report's names, so that the grammar need not know them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.quality.checker.grammar import GENERAL
from benchmarks.quality.checker.source import Meaning

_COUNT = "the number of "


class Names:
    """Only what a report cites is marked, so a sentence on anything else cannot be read."""

    def __init__(self, series: Sequence[Meaning], areas: Mapping[str, str], publisher: str) -> None:
        self._codes = {f"<a{n}>": code for n, code in enumerate(areas)}
        spelled = (name.lower().replace(" ,", ",") for name in areas.values())
        self._marks = {name: f"<a{n}>" for n, name in enumerate(spelled) if name}
        for name, adverb in (("the world", "worldwide"), ("the whole country", "nationwide")):
            self._marks |= {adverb: self._marks[name]} if name in self._marks else {}
        self._parts: dict[str, str] = {}
        self._own: dict[str, set[str]] = {}
        for each in series:
            part = (each.part or each.subject).lower()
            subject = f"the share of the vote for {part}" if each.is_votes else each.subject.lower()
            marks = {
                self._mark(subject, "s"),
                self._mark(re.sub(r" in the categor\w+ “.*”", " in one category", subject), "s"),
                self._parts.setdefault(part, f"<p{1000 + len(self._parts)}>"),
            }
            self._own[each.id] = marks | ({self._mark(part, "p")} if each.is_votes else set())
        for each in series:
            self._own[each.id] |= {self._start(start) for start in _starts(each.subject.lower())}
        units = {each.unit.lower() for each in series if each.unit not in ("", "%")}
        units |= {"person" if unit == "people" else unit.removesuffix("s") for unit in units}
        publisher = re.sub(r" \(.*\)$", "", publisher).lower()
        statistics = {each.statistic.lower() for each in series if each.statistic}
        owner = publisher + ("’" if publisher.endswith("s") else "’s")
        owned = {f"{owner} {name.removeprefix('the ')}" for name in statistics}
        origins = _any_of({publisher, *statistics, *owned})
        self._origin = re.compile(rf"(, according to (?:[a-z ]+ from )?)(?:the )?(?:{origins})$")
        counted = (name.removeprefix(_COUNT) for name in self._marks if name.startswith(_COUNT))
        self._pattern = re.compile(
            r"(?:(?<=came from )|(?<=mainly from )|(?<=offset by )|(?<= for )|(?<= in )(?=the cat))"
            r"(?:those |the category )?"
            rf"(?P<part>{_any_of(self._parts)})(?=, | rose | fell )"
            rf"|(?:^|(?<=followed by )|(?<=% and ))(?:those |the category )?"
            rf"(?P<share>{_any_of(self._parts)})(?= accounted for | with [\d.]+%)"
            rf"|(?<=% of )(?P<counted>{_any_of(counted)})(?!\w)"
            rf"|(?:(?<=\d )|(?<=illion )|(?<=points \())(?P<unit>{_any_of(units)})(?!\w)"
            rf"|(?<![\w.,-])(?<!highest )(?<!lowest )(?P<name>{_any_of(self._marks)})(?!\w)"
        )

    def marked(self, text: str) -> str:
        def mark(found: re.Match[str]) -> str:
            if found["unit"]:
                return f"«{found[0].replace(' ', '_')}»"
            if part := found["part"] or found["share"]:
                return self._parts[part]
            return self._marks[_COUNT + found[0] if found["counted"] else found[0]]

        return self._pattern.sub(mark, self._origin.sub(r"\1<o>", text.lower().removesuffix(".")))

    def area(self, mark: str) -> str:
        return self._codes[mark]

    def is_named(self, series: Meaning, mark: str) -> bool:
        return mark in self._own[series.id]

    def _start(self, words: str) -> str:
        """Words that are a whole subject too are read as that one."""
        mark = self._marks.setdefault(words, f"<r{len(self._marks)}>")
        return mark if mark.startswith("<r") else ""

    def _mark(self, name: str, letter: str) -> str:
        """A headline leaves out the article."""
        mark = self._marks.setdefault(name, f"<{letter}{len(self._marks)}>")
        self._marks.setdefault(name.removeprefix("the "), mark)
        return mark


def _starts(subject: str) -> list[str]:
    """Its words before each preposition, by which a later sentence may refer to it."""
    ends = re.finditer(r" (?:(?:of|for|in|at|among|aged) |\()", subject)
    starts = (subject[: end.start()] for end in ends)
    return [start for start in starts if not re.fullmatch(GENERAL, start)]


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
