"""A language's sentence templates, and its formatting of numbers and dates."""

import math
import re
import tomllib
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, reduce
from pathlib import Path
from typing import Any

import numpy as np

from core.news.facts.indicators import PRECISION, Indicator, IndicatorKind
from core.tables.periods import Period

_PUBLISHED_DECIMALS = 2
"""Values with more decimals than this are taken to be unrounded, and are rounded for display."""
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, eq=False)
class Phrasebook:
    phrases: dict[str, Any] = field(repr=False)

    def entry(self, key: str) -> Any:
        return reduce(lambda table, part: table[part], key.split("."), self.phrases)

    def say(self, key: str, turn: int = 0, /, **slots: object) -> str:
        """Fill a phrase. `turn` chooses among alternatives. Empty slots leave no trace."""
        phrase = self.entry(key)
        template = phrase[turn % len(phrase)] if isinstance(phrase, list) else phrase
        return " ".join(template.format_map(slots).split()).replace(" ,", ",").removeprefix(", ")

    def listed(self, items: list[str]) -> str:
        if len(items) == 1:
            return items[0]
        return self.say("words.pair", first=", ".join(items[:-1]), second=items[-1])

    def directed(self, word: str, direction: float) -> str:
        """The word for a rise if `direction` is positive, or else its opposite."""
        return self.say(f"{'up' if direction > 0 else 'down'}.{word}")

    def article(self, phrase: str) -> str:
        takes_an = re.match(self.entry("words.an_before"), phrase)
        return self.say("words.an" if takes_an else "words.a")

    def cardinal(self, number: int) -> str:
        return self.entry("numbers.cardinals").get(str(number)) or self.number(number, 0)

    def ordinal(self, number: int) -> str:
        endings = self.entry("numbers.ordinal_endings")
        ending = endings.get(str(number % 100)) or endings.get(str(number % 10), endings["other"])
        return self.entry("numbers.ordinals").get(str(number)) or self.number(number, 0) + ending

    def period(self, period: Period, *, with_year: bool = True) -> str:
        start = period.start
        return self.say(
            f"periods.{period.frequency}.{'full' if with_year else 'short'}",
            year=period.year,
            next_year=f"{(period.year + 1) % 100:02}",
            number=period.number,
            ordinal=self.ordinal(period.number),
            month=self.entry("months")[str(start.month)],
            day=start.day,
        )

    def number(self, value: float, decimals: int, *, trimmed: bool = False) -> str:
        text = f"{rounded(value, decimals):,}"
        if trimmed and "." in text:
            text = text.rstrip("0").rstrip(".")
        marks = self.entry("numbers")
        return text.translate({ord(","): marks["group_mark"], ord("."): marks["decimal_mark"]})

    def points(self, difference: float, indicator: Indicator) -> str:
        number = self.number(abs(difference), rate_decimals(indicator), trimmed=True)
        return self.say("numbers.point" if number == "1" else "numbers.points", number=number)

    def amount(
        self, value: float, indicator: Indicator, *, exact: bool = False, with_unit: bool = True
    ) -> str:
        """A value with its unit. Millions are named and rounded unless it is to be `exact`."""
        if indicator.in_per_cent:
            return self.say("numbers.per_cent", number=self.number(value, rate_decimals(indicator)))
        unit = indicator.series.unit.name
        number = self._level(value, indicator, exact=exact)
        if not with_unit:
            return number
        if indicator.kind is IndicatorKind.INDEX:
            key = "numbers.based_index" if unit else "numbers.index"
            return self.say(key, number=number, unit=unit)
        if number == "1":
            unit = self.entry("numbers.singulars").get(unit, unit)
        return self.say("numbers.amount", number=number, unit=unit)

    def _level(self, value: float, indicator: Indicator, *, exact: bool) -> str:
        scale = indicator.series.unit.scale
        value *= scale
        size = abs(value)
        # 999.96 million is 1 billion, not 1,000 million.
        powers = [int(p) for p in self.entry("numbers.scales") if size >= 0.99995 * 10 ** int(p)]
        if powers and size >= 1e6 and not exact:
            value /= 10 ** max(powers)
            number = self.number(value, 2 if abs(value) < 10 else 1, trimmed=True)
            return self.say(f"numbers.scales.{max(powers)}", number=number)
        published = max(0, indicator.series.decimals - round(math.log10(scale)))
        if published <= _PUBLISHED_DECIMALS or exact:
            is_whole = rounded(value, published) % 1 == 0
            is_count = size >= 1000 or indicator.series.subject.startswith("the number of")
            return self.number(value, published, trimmed=is_whole and is_count)
        three_digits = 2 - math.floor(math.log10(size)) if size else 0
        return self.number(value, min(published, max(0, three_digits)))


@cache
def language(code: str = "en") -> Phrasebook:
    text = Path(__file__).with_name(f"{code}.toml").read_text(encoding="utf-8")
    return Phrasebook(tomllib.loads(text))


def rate_decimals(indicator: Indicator) -> int:
    """As published, or else just enough to show any change that is not negligible."""
    if not indicator.level and indicator.series.decimals <= _PUBLISHED_DECIMALS:
        return indicator.series.decimals
    values = indicator.values
    if not indicator.level and np.array_equal(values, values.round(2), equal_nan=True):
        return _PUBLISHED_DECIMALS  # A policy rate may be padded with zeros: 2.2500.
    return math.ceil(-math.log10(2 * (indicator.negligible or 0.05)))


def rounded(value: float, decimals: int) -> Decimal:
    """Halves go up, as readers expect, and there is no minus zero."""
    exact = Decimal(repr(round(value, max(PRECISION, decimals))))
    result = exact.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)
    return result.copy_abs() if result == 0 else result
