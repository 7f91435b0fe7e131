"""The noun phrases of one report: subjects, places, periods, moves and remarks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.news.facts.fact import Change, Extreme, Fact, Rank, Streak, Turn
from core.news.facts.indicators import PRECISION, Basis, Figure, Indicator, IndicatorKind
from core.news.wording.language import Phrasebook
from core.tables.flags import Flag
from core.tables.labels.phrases import looks_plural, shortened
from core.tables.periods import Period

_LONGEST_REPEATED = 7
"""The words of the longest subject that is said again whole, for want of a short form."""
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

    def short(self, indicator: Indicator) -> str:
        """The subject on a second mention. It never loses words that tell it from another."""
        subject = self.subject(indicator)
        short = shortened(subject)
        is_general = short.count(" ") == 1 and short.startswith(self.language.entry("words.the"))
        is_taken = short in indicator.table.subjects or (indicator.series.part and not is_general)
        if short != subject and not is_taken:
            return short
        kind = indicator.kind if indicator.kind is IndicatorKind.RATE else IndicatorKind.LEVEL
        noun = self.language.say("standing.short", noun=self.language.say(f"nouns.{kind}"))
        return noun if len(subject.split()) > _LONGEST_REPEATED else subject

    def noun(self, indicator: Indicator) -> str:
        """What a figure is called once its subject has been named."""
        is_share = indicator.series.is_votes and indicator.in_per_cent
        return self.language.say(f"nouns.{'share' if is_share else indicator.kind}")

    def where(self, *figures: Figure) -> str:
        name = self.areas(figures)
        irregular: dict[str, str] = self.language.entry("words.where_else")
        preposition = figures[0].indicator.series.preposition
        regular = self.language.say("words.where", preposition=preposition, area=name)
        return irregular.get(name) or (regular if name else "")

    def areas(self, figures: Iterable[Figure]) -> str:
        return self.language.listed([figure.area.name for figure in figures])

    def period(self, period: Period) -> str:
        return self.language.period(period, with_year=period.year != self.year)

    def when(self, period: Period, *, with_year: bool = False) -> str:
        name = self.language.period(period) if with_year else self.period(period)
        return self.language.say(f"periods.{period.frequency}.during", period=name)

    def slots(self, figure: Figure, move: float, subject: str = "") -> dict[str, str]:
        """All that a sentence on this figure might use, with the words for a move's direction.

        `subject` takes the place of the series' own, and the verbs agree with it.
        """
        language, indicator = self.language, figure.indicator
        side = "up" if move > 0 else "down"
        is_own = subject in ("", self.subject(indicator))
        are_many = is_plural(indicator) if is_own else looks_plural(subject)
        number = language.entry("plural" if are_many else "singular")
        slots: dict[str, str] = language.entry(side) | {
            "subject": subject or self.subject(indicator),
            "was": number["was"],
            "stood": language.say("words.stood"),
            "stands": number["stands"],
            "will_be": "",
            "moves": number["moves"][side],
            "area": figure.area.name,
            "where": self.where(figure),
            "when": self.when(figure.period),
            "amount": language.amount(figure.value, indicator),
            "size": self.size(figure),
            "flat": language.say("words.little_changed" if move else "words.unchanged"),
        }
        if figure.is_forecast:
            words = {"is": number["is"], "move": slots["move"]}
            slots |= {key: verb.format(**words) for key, verb in language.entry("forecast").items()}
        return slots

    def base(self, period: Period) -> dict[str, str]:
        return {"base": self.period(period), "in_base": self.when(period)}

    def growth_base(self, figure: Figure) -> dict[str, str]:
        return self._year_earlier() if figure.indicator.overlaps else self.base(figure.base_period)

    def change_base(self, change: Change) -> dict[str, str]:
        is_yearly = change.basis is Basis.YEAR
        return self._year_earlier() if is_yearly else self.base(change.other.period)

    def _year_earlier(self) -> dict[str, str]:
        return dict.fromkeys(("base", "in_base"), self.language.say("words.year_earlier"))

    def change(self, now: Figure, before: Figure) -> str:
        """The difference without its sign: in percentage points, or in the level's unit."""
        language, indicator = self.language, now.indicator
        difference = abs(round(now.value - before.value, PRECISION))
        if indicator.in_per_cent:
            return language.points(difference, indicator)
        return language.amount(difference, indicator, with_unit=not indicator.is_head_count)

    def size(self, figure: Figure) -> str:
        """The value, without its sign where a word gives the direction."""
        value = abs(figure.value) if figure.indicator.is_growth else figure.value
        return self.language.amount(value, figure.indicator)

    def move(self, figure: Figure, *, with_span: bool = True) -> str:
        """Growth as a noun phrase: "a monthly fall of 0.3%"."""
        language = self.language
        if is_flat(figure.value, figure.indicator):
            key = f"nouns.no_move.{'little_changed' if figure.value else 'unchanged'}"
            return language.say(key, adjective=self.adjective(figure) if with_span else "")
        move = self.move_noun(figure, figure.value, with_span=with_span)
        article = language.article(move)
        return language.say("nouns.sized_move", article=article, move=move, size=self.size(figure))

    def remark(
        self,
        fact: Fact,
        *,
        the: str,
        among: str = "",
        with_noun: bool = True,
        is_shared: bool = False,
        subject: str = "",
    ) -> str:
        """A rank or a milestone as a noun phrase: "the highest rate since May".

        A place `is_shared` if the sentence has all who hold it as its subject. A rank of growth
        may name the `subject` that grew.
        """
        language, figure = self.language, fact.figure

        def say(key: str, **slots: str) -> str:
            return language.say(f"remarks.{key}", the=the, **slots)

        match fact.detail:
            case Rank(place, _, direction, tied):
                best, noun = self._superlative(figure, direction)
                if place > 1:
                    best = say("placed", ordinal=language.ordinal(place), superlative=best)
                if tied and not is_shared:
                    best = say("joint", superlative=best)
                noun = (
                    language.say("remarks.move_in", noun=noun, subject=subject) if subject else noun
                )
                return say("rank", superlative=best, noun=noun if with_noun else "", among=among)
            case Extreme(direction, since, is_record):
                best, noun = self._superlative(figure, direction)
                key = "record" if is_record else "extreme"
                return say(key, since=self.period(since.period), superlative=best, noun=noun)
            case Streak(direction, _, length):
                ordinal = language.ordinal(length)
                if figure.indicator.is_growth and figure.indicator.overlaps:
                    period = language.say(f"periods.{figure.period.frequency}.noun")
                    moves = language.directed("many", direction)
                    return say("annual_streak", ordinal=ordinal, period=period, moves=moves)
                return say("streak", ordinal=ordinal, noun=self.move_noun(figure, direction))
            case Turn(direction, since):
                noun = self.move_noun(figure, direction, with_span=figure.indicator.is_growth)
                return say("turn", noun=noun, since=self.period(since.period))
        raise ValueError(f"{fact.detail} is no remark")

    def _superlative(self, figure: Figure, direction: int) -> tuple[str, str]:
        language = self.language
        if figure.indicator.is_growth:
            key = "remarks.largest" if direction * figure.value > 0 else "remarks.smallest"
            return language.say(key), self.ranked_move(figure)
        return language.directed("highest", direction), self.noun(figure.indicator)

    def ranked_move(self, figure: Figure) -> str:
        """Of a count or an amount, a bare "largest rise" would be read as the largest in number."""
        level, move = figure.indicator.level, self.language.directed("move", figure.value)
        key = "relative_move" if level and level.kind is IndicatorKind.LEVEL else "move"
        return self.language.say(f"nouns.{key}", adjective=self.adjective(figure), move=move)

    def move_noun(self, figure: Figure, direction: float, *, with_span: bool = True) -> str:
        move = self.language.directed("move", direction)
        adjective = self.adjective(figure) if with_span else ""
        return self.language.say("nouns.move", adjective=adjective, move=move)

    def adjective(self, figure: Figure) -> str:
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


def is_tiny_change_in_heads(figure: Figure) -> bool:
    """Whether it is growth that rounds to nothing, though readers expect its number of people."""
    level = figure.indicator.level
    is_counted = level is not None and level.is_head_count and figure.indicator.is_growth
    return is_counted and figure.value != 0 and is_flat(figure.value, figure.indicator)


def is_plural(indicator: Indicator) -> bool:
    return indicator.series.is_plural and not indicator.is_inflation


def is_flat(move: float, indicator: Indicator) -> bool:
    return move == 0 or abs(move) < indicator.negligible


def shared_status(figures: Sequence[Figure]) -> str:
    """Their status, or "" if it would be wrongly said of one of their areas."""
    actual = [figure for figure in figures if not figure.is_forecast]
    statuses = {status(f for f in actual if f.row == row) for row in {f.row for f in actual}}
    return statuses.pop() if len(statuses) == 1 else ""


def status(figures: Iterable[Figure]) -> str:
    """The least certain status among the figures, or "" if all are final."""
    flags = [figure.flags for figure in figures]
    return next((name for flag, name in _STATUSES.items() if any(flag in f for f in flags)), "")
