"""The discourse state: what the last sentence mentioned, and so what the next may leave out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from core.news.facts.fact import Change, Fact, Rank, Streak, Turn, Versus
from core.news.facts.indicators import Figure, IndicatorKind
from core.news.wording.naming import Names, is_plural
from core.tables.periods import Period

_MIN_COUNTRY_SHARE = 0.8


@dataclass(frozen=True, slots=True)
class FactGroup:
    """A paragraph's facts about one figure, which are told together."""

    figure: Figure
    facts: tuple[Fact, ...]

    @property
    def remark(self) -> Fact | None:
        """A plan has at most one superlative for a figure, beside its rank among areas."""
        return next((fact for fact in self.facts if fact.is_remark), None)

    @property
    def rank(self) -> Fact | None:
        return next(
            (f for f in self.facts if f.compares_areas and isinstance(f.detail, Rank)), None
        )

    @property
    def changes(self) -> list[Fact]:
        """That on the period before, then that on the year."""
        changes = (fact for fact in self.facts if isinstance(fact.detail, Change))
        return sorted(changes, key=lambda fact: -(fact.other or fact.figure).column)

    @property
    def comparisons(self) -> list[Fact]:
        return [fact for fact in self.facts if isinstance(fact.detail, Versus)]


@dataclass(frozen=True, slots=True)
class Clause:
    """A sentence without its capital and full stop. `stated` are the figures that it mentions."""

    text: str
    facts: tuple[Fact, ...]
    stated: tuple[Figure, ...]


@dataclass(slots=True)
class Discourse:
    """`row` and `period` are None when the last sentence named more than one, or there was none."""

    names: Names
    turn: int = 0
    """The paragraph's number, by which phrases vary."""
    last: Figure | None = None
    before: Figure | None = None
    """What the paragraph before ended on."""
    row: int | None = None
    period: Period | None = None
    named_subject: bool = False
    """The last sentence's grammatical subject was the series, by name or pronoun."""
    has_year: bool = False
    parts: tuple[Fact, ...] = ()
    """The parts of a total that the last sentences told, one after another."""
    breakdown: str | None = None
    """That of the last part that the report has told."""
    told: set[Figure] = field(default_factory=set)
    """The figures that the report has stated so far."""
    counts: set[int] = field(default_factory=set)
    rankings: set[tuple[object, int]] = field(default_factory=set)

    def next_paragraph(self, turn: int) -> None:
        self.turn, self.named_subject, self.before = turn, False, self.last
        self.last = self.row = self.period = None
        self.parts = ()
        self.rankings.clear()

    def say(self, key: str, /, **slots: object) -> str:
        return self.names.language.say(key, self.turn, **slots)

    def shares_subject(self, figure: Figure) -> bool:
        """Whether the last sentence was on the same thing, if not on the same span of time."""
        if self.last is None:
            return False
        own, last = figure.indicator, self.last.indicator
        both_growth = own.is_growth and last.is_growth
        return own is last or (both_growth and own.series.subject == last.series.subject)

    def has_pronoun(self, figure: Figure) -> bool:
        """Only "they" is used, and only for the last sentence's subject: "it" could be anything."""
        is_same = self.shares_subject(figure) and figure.row == self.row
        return is_same and self.named_subject and is_plural(figure.indicator)

    def when(self, period: Period, *, always: bool = False) -> str:
        if period == self.period and not always:
            return ""
        with_year = not self.has_year
        self.has_year |= period.year == self.names.year
        return self.names.when(period, with_year=with_year)

    def where(self, figure: Figure) -> str:
        """A place can be understood, but "exports" without "to Sweden" would be all exports."""
        is_place = figure.indicator.series.preposition == "in"
        return "" if is_place and figure.row == self.row else self.names.where(figure)

    def slots(self, figure: Figure, move: float, *, always_when: bool = False) -> dict[str, str]:
        """Template slots for a figure, with the area, period and subject elided where possible."""
        has_pronoun = self.has_pronoun(figure)
        slots = self.names.slots(figure, move, "" if has_pronoun else self.short(figure))
        slots["when"] = self.when(figure.period, always=always_when)
        slots["where"] = self.where(figure)
        if has_pronoun:
            slots |= {"subject": self.say("plural.they"), "where": ""}
        return slots

    def remarked(self, sentence: str, remark: Fact | None, *, has_move: bool = True) -> str:
        """Add a superlative to a sentence that ends on its figure."""
        if not remark:
            return sentence
        the = self.names.language.entry("words.the")
        text = self.names.remark(remark, the=the, among=self.among(remark))
        is_move = isinstance(remark.detail, Streak | Turn)
        key = "remarks.attached_move" if is_move and not has_move else "remarks.attached"
        return self.say(key, sentence=sentence, remark=text)

    def short(self, figure: Figure) -> str:
        """The subject in fewer words, if the last sentence was on it. Otherwise nothing."""
        own, last = figure.indicator, self.last and self.last.indicator
        if not last or own.is_inflation or last.is_inflation:
            return ""
        is_same = own.series.subject == last.series.subject and not self.parts
        return self.names.short(own) if is_same else ""

    def subject(self, figure: Figure) -> dict[str, str]:
        """Slots for a subject and its verb: "the rate was", if the last sentence was on it."""
        indicator, short = figure.indicator, self.short(figure)
        is_same = self.last and self.last.indicator is indicator and not figure.is_forecast
        if is_same and indicator.kind is IndicatorKind.RATE:
            short = self.say("standing.short", noun=self.names.noun(indicator))
        slots = self.names.slots(figure, 0, short)
        return {"subject": short, "was": slots["was"]} if short else {}

    def record_sentence(
        self, figure: Figure, *, named: bool = False, areas: bool = False, periods: bool = False
    ) -> None:
        """Update the state after a sentence. `areas` and `periods` say if it ended on others."""
        self.last, self.named_subject, self.parts = figure, named, ()
        self.row = None if areas else figure.row
        self.period = None if periods else figure.period

    def among(self, fact: Fact) -> str:
        if not isinstance(fact.detail, Rank):
            return ""
        ranking, count = (fact.figure.indicator, fact.figure.column), fact.detail.among
        if ranking in self.rankings:
            return ""
        key = "remarks.among_again" if count in self.counts else "remarks.among_first"
        self.rankings.add(ranking)
        self.counts.add(count)
        noun = self.say("words.series" if fact.detail.other_series else _ranked_noun(fact.figure))
        return self.say(key, count=self.names.language.cardinal(count), areas=noun)


def _ranked_noun(figure: Figure) -> str:
    """They are "countries" only if each is known to be one."""
    indicator = figure.indicator
    rows = np.flatnonzero(~np.isnan(indicator.ranked[:, figure.column]))
    share = np.mean([bool(indicator.table.areas[row].country) for row in rows])
    if share == 1:
        return "words.countries"
    return "words.countries_and_areas" if share >= _MIN_COUNTRY_SHARE else "words.areas"


def group_by_figure(facts: Sequence[Fact]) -> list[FactGroup]:
    """Aggregation: gather each subject's and each figure's facts at their first mention."""
    indicators = [fact.figure.indicator for fact in facts]
    subjects = [indicator.series.subject for indicator in indicators]

    def mention(figure: Figure) -> tuple[int, int]:
        return subjects.index(figure.indicator.series.subject), indicators.index(figure.indicator)

    figures = sorted(dict.fromkeys(fact.figure for fact in facts), key=mention)
    return [FactGroup(figure, tuple(f for f in facts if f.figure == figure)) for figure in figures]
