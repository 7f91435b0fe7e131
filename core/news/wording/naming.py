"""The noun phrases of one report: subjects, places, periods, moves and remarks."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.news.facts.fact import Extreme, Fact, Rank, Streak, Turn
from core.news.facts.indicators import Figure, Indicator
from core.news.wording.language import Phrasebook
from core.tables.flags import Flag
from core.tables.periods import Period

_STATUSES = {Flag.FORECAST: "forecast", Flag.PROVISIONAL: "provisional", Flag.ESTIMATE: "estimate"}


@dataclass(frozen=True, slots=True)
class Names:
    """A period of `year` goes without its year. Every other period has it."""

    language: Phrasebook
    year: int | None

    def subject(self, indicator: Indicator) -> str:
        if not indicator.is_inflation:
            return indicator.series.subject
        is_yearly = indicator.series.frequency.per_year == 1
        return self.language.say("words.yearly_inflation" if is_yearly else "words.inflation")

    def where(self, figure: Figure) -> str:
        name, irregular = figure.area.name, self.language.entry("words.where_else")
        return irregular.get(name) or (self.language.say("words.where", area=name) if name else "")

    def period(self, period: Period) -> str:
        return self.language.period(period, with_year=period.year != self.year)

    def when(self, period: Period, *, with_year: bool = False) -> str:
        name = self.language.period(period) if with_year else self.period(period)
        return self.language.say(f"periods.{period.frequency}.during", period=name)

    def slots(self, figure: Figure, move: float) -> dict[str, str]:
        """All that a sentence on this figure might use, with the words for a move's direction."""
        language, indicator = self.language, figure.indicator
        side = "up" if move > 0 else "down"
        number = language.entry("plural" if is_plural(indicator) else "singular")
        return language.entry(side) | {
            "subject": self.subject(indicator),
            "was": number["was"],
            "moves": number["moves"][side],
            "area": figure.area.name,
            "where": self.where(figure),
            "when": self.when(figure.period),
            "amount": language.amount(figure.value, indicator),
            "size": self.size(figure),
            "flat": language.say("words.little_changed" if move else "words.unchanged"),
        }

    def base(self, period: Period) -> dict[str, str]:
        return {"base": self.period(period), "in_base": self.when(period)}

    def growth_base(self, figure: Figure) -> dict[str, str]:
        if figure.indicator.overlaps:
            return dict.fromkeys(("base", "in_base"), self.language.say("words.year_earlier"))
        return self.base(figure.base_period)

    def size(self, figure: Figure) -> str:
        """The value, without its sign where a word gives the direction."""
        value = abs(figure.value) if figure.indicator.is_growth else figure.value
        return self.language.amount(value, figure.indicator)

    def move(self, figure: Figure, *, with_span: bool = True) -> str:
        """Growth as a noun phrase: "a monthly fall of 0.3%"."""
        language = self.language
        if is_flat(figure.value, figure.indicator):
            key = f"nouns.no_move.{'little_changed' if figure.value else 'unchanged'}"
            return language.say(key, adjective=self._adjective(figure) if with_span else "")
        move = self._move_noun(figure, figure.value, with_span=with_span)
        article = language.article(move)
        return language.say("nouns.sized_move", article=article, move=move, size=self.size(figure))

    def remark(self, fact: Fact, *, the: str, among: str = "", with_noun: bool = True) -> str:
        """A rank or a milestone as a noun phrase: "the highest rate since May"."""
        language, figure = self.language, fact.figure

        def say(key: str, **slots: str) -> str:
            return language.say(f"remarks.{key}", the=the, **slots)

        match fact.detail:
            case Rank(place, _, direction, is_joint):
                best, noun = self._superlative(figure, direction)
                if place > 1:
                    best = say("placed", ordinal=language.ordinal(place), superlative=best)
                if is_joint:
                    best = say("joint", superlative=best)
                return say("rank", superlative=best, noun=noun if with_noun else "", among=among)
            case Extreme(direction, since, is_record):
                best, noun = self._superlative(figure, direction)
                is_first = np.isnan(figure.indicator.values[figure.row, : since.column]).all()
                key = "extreme" if not is_record else "record" if is_first else "cut_record"
                return say(key, since=self.period(since.period), superlative=best, noun=noun)
            case Streak(direction, _, length):
                ordinal = language.ordinal(length)
                if figure.indicator.is_growth and figure.indicator.overlaps:
                    period = language.say(f"periods.{figure.period.frequency}.noun")
                    moves = language.directed("many", direction)
                    return say("annual_streak", ordinal=ordinal, period=period, moves=moves)
                return say("streak", ordinal=ordinal, noun=self._move_noun(figure, direction))
            case Turn(direction, since):
                noun = self._move_noun(figure, direction, with_span=figure.indicator.is_growth)
                return say("turn", noun=noun, since=self.period(since.period))
        raise ValueError(f"{fact.detail} is no remark")

    def _superlative(self, figure: Figure, direction: int) -> tuple[str, str]:
        language = self.language
        if figure.indicator.is_growth:
            key = "remarks.largest" if direction * figure.value > 0 else "remarks.smallest"
            return language.say(key), self._move_noun(figure, figure.value)
        return language.directed("highest", direction), language.say(
            f"nouns.{figure.indicator.kind}"
        )

    def _move_noun(self, figure: Figure, direction: float, *, with_span: bool = True) -> str:
        move = self.language.directed("move", direction)
        adjective = self._adjective(figure) if with_span else ""
        return self.language.say("nouns.move", adjective=adjective, move=move)

    def _adjective(self, figure: Figure) -> str:
        """The time that a move spans: "monthly", "five-year". In a yearly series, nothing."""
        indicator, frequency = figure.indicator, figure.period.frequency
        span = indicator.step
        if indicator.is_growth:
            span = figure.period.ordinal - figure.base_period.ordinal
        if span == frequency.per_year == 1:
            return ""
        if span == frequency.per_year or (indicator.is_growth and indicator.overlaps):
            return self.language.say("periods.year.adjective")
        key = f"periods.{frequency}.{'adjective' if span == 1 else 'span'}"
        return self.language.say(key, count=self.language.cardinal(span))


def is_plural(indicator: Indicator) -> bool:
    return indicator.series.is_plural and not indicator.is_inflation


def is_flat(move: float, indicator: Indicator) -> bool:
    return move == 0 or abs(move) < indicator.negligible


def status(figures: Iterable[Figure]) -> str:
    """The least certain status among the figures, or "" if all are final."""
    flags = [figure.flags for figure in figures]
    return next((name for flag, name in _STATUSES.items() if any(flag in f for f in flags)), "")
