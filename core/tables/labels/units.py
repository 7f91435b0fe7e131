"""Parsing a label into its measurement (kind, unit, scale, adjustment) and the remaining text."""

import re
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from typing import TypeVar

from core.tables.labels.vocabulary import CACHED_LABELS
from core.tables.table import Measure

T = TypeVar("T")

REAL = "at constant prices"
ADJUSTMENTS = {
    "a moving average": r"(seasonal(ly)?.adjusted, )?(\d+|three).months? moving average"
    r"(, seasonally adjusted)?$",
    "seasonally adjusted, at annual rates": r"seasonally adjusted,? (at )?annual rates?",
    "trend": r"^trend(.cycle)?( data| series)?$|\(trend\)|, trend$|smoothed seasonally adjusted",
    "seasonally and calendar adjusted": r"seasonally and (calendar|working.day) adjusted( data)?"
    r"|(calendar|working.day) and seasonally adjusted",
    "seasonally adjusted": r"(?<!not )(?<!neither )seasonal(ly)?.adjusted( data)?(, not cal.*)?"
    r"|(?:(?<=CVM )|(?<=CP )|(?<=: ))SA\b|\(s\.a\.?\)|, s\.a\.?$",
    "calendar adjusted": r"(?<!no[rt] )(calendar|working.day).adjusted( data)?(, not seas.*)?",
    "not seasonally adjusted": r"unadjusted( data)?( \(i\.e\..*)?|not seasonal(ly)? adjusted"
    r"|original( series)?(?= index|\)|$)|neither seasonally adjusted nor.*|\bNSA\b|\bn\.s\.a\b\.?",
}

_CHANGE = r"(?:rate of change|growth(?: rate)?|(?:% |per ?cent(?:age)? )?changes?|rate(?=\W|$))"
_OTHER_GROWTH = {
    "the 12-month average rate of change in {}": rf"moving 12.months? average {_CHANGE}",
    "the three-month change in {}": r"growth rate \(t/t-3\)|3.month (?:rate|change)",
    "the year-to-date change in {}": rf"year.to.date {_CHANGE}",
}
_GROWTH = {
    Measure.YEAR_GROWTH: r"(?:growth rate )?\(t/t-(?:12|4)\)"
    rf"|(?:annual|yearly|12.months?|twelve.month)(?: average)? {_CHANGE}|annual %"
    rf"|{_CHANGE},? (?:over|in) (?:the last )?(?:(?:12|twelve) months|(?:1|one) year)"
    rf"|(?:{_CHANGE} )?(?:from|on|compared (?:to|with)|over) (?:the )?"
    r"(?:(?:same|corresponding) \w+ (?:in |of )?(?:the )?)?(?:previous |last )?year"
    r"(?:['’]s \w+| before| earlier|\b(?!.to|.on|.over))"
    rf"|(?:year.(?:on|over).year|\by/y|\byoy)(?: {_CHANGE})?",
    Measure.PERIOD_GROWTH: r"(?:growth rate )?(?:on previous period )?\(t/t-1\)"
    rf"|(?:monthly|quarterly) {_CHANGE}|{_CHANGE},? (?:over (?:1|one) month|period on period)"
    rf"|(?:{_CHANGE} )?(?:from|on|compared (?:to|with)) (?:the )?previous (?:period|month|quarter)"
    rf"|(?:month.on.month|quarter.on.quarter|\bm/m|\bq/q|\bmom\b|\bqoq)(?: {_CHANGE})?",
}
WEIGHT = "the index weight of {}"
_AUXILIARY = {
    WEIGHT: r"\(weights?\)|^(?:item |index )?weights?(?: \((?:per mille|‰|per 1 ?000|%)\))?$",
    "the sample size for {}": r".*\b(?:sample size|respondents|unweighted (?:base|count))\b.*",
    "the margin of error of {}": r".*\b(?:margin of error|standard error|confidence (?:int|lim)).*",
}
_SOME_GROWTH = r"\b(?:rate of change|growth(?: rate)?|(?:per ?cent(?:age)? |pct )change)\b|% change"
_BASE = r"(?:base (?:year )?)?\b(\d{4}(?:[-MQ]\d+)?|EU\w*)\s*=\s*100\b"
_PER_CENT = r"(?:\bin )?(?:%|\bper ?cent(?:age)?\b(?! point)|\bpct\b)(?: per annum)?"
_SHARE = rf"(?:\bas (?:a )?)?{_PER_CENT} of (?:the )?([^(),]+(?:\(GDP\))?)"
_PER = r"\b(per (?:10{0,2}(?:[ ,]?000){1,2}|100|million|(?:hundred )?thousand)\b[^(),]*)"
_SCALES = {
    10**12: r"\b(?:in )?(?:trillions?|trn|tn)\b(?: of\b)?",
    10**9: r"\b(?:in )?(?:billions?|bn|mrd|miljarder|milliarder)\b(?: of\b)?",
    10**6: r"\b(?:in )?(?:millions?|mill?[ij]oner|milj|mn|mio|mill|m(?=eur\b))\b\.?(?: of\b)?"
    r"|(?<=[€$£])m\b|\bx ?1[ ,]000[ ,]000\b",
    10**3: r"\b(?:in? )?(?:thousands?|thsd|tusen|tuhatta|1000-tal|'?000s|1[ ,]?000s?(?=\)|$))\b"
    r"(?: of\b)?"
    r"|(?:^|(?<=\()|(?<=, )|\bin |\bx ?)1[ ,]?000s?\b(?: of\b)?"
    r"|(?<=[€$£(])\s?['’]?000s?\b|(?<=[€$£])k\b|['’]000\b",
}
_NATIONAL = r"(?:units of )?(?:national|local) currency(?: units?)?|\bLCU\b"
_REAL = (
    r"\(chain.linked[^()]*\)|chain(?:.linked volumes?|ed)(?: \(\d{4}\))?"
    r"|constant (?=[a-z]+ (?:cost|prices))|^real |:? ?\bCVM\b"
    r"|(?<=change) in volume|volume(?= change)"
    r"|(?:at )?\b(?:constant(?! [a-z]+ (?:cost|prices))|fixed(?=.{,6}prices))"
    r" (?:\d{4}.)?(?:prices)?"
)
_NOMINAL = r"(?:at )?current prices|\bcurrent(?= (?:US|LCU|international))"
CURRENCIES = {
    "euros": r"€|\b(?:m?eur|euros?)\b(?! area)",
    "international dollars": r"international (?:\$|dollars)",
    "US dollars": r"US ?\$|\bUSD\b|\bUS dollars?",
    "dollars": r"\$|\bdollars?\b",
    "pounds": r"£|\bGBP\b",
    "Swedish kronor": r"\bSEK\b|\b(?:Swedish )?kronor\b",
    "Norwegian kroner": r"\bNOK\b|Norwegian kroner",
    "Danish kroner": r"\bDKK\b|Danish kroner",
    "kroner": r"\bkr\b\.?|\bkroner\b",
    "yen": r"¥|\b(?:JPY|yen)\b",
    "Swiss francs": r"\bCHF\b",
}
# These count as a unit only where they stand apart, for "years of schooling" is a subject.
_APART = r"(?:^|(?<=[(,.\[])|(?<= in))\s*(?:{})\s*(?=$|[),\]]|\(\W*\))"
_UNITS = {
    "people": "(?:number of )?(?:persons?|people|inhabitants)",
    "years": "years",
    "days": "days",
    "hours": "hours",
    "tonnes": "tonnes?|(?:metric )?tons|tonn|t",
    "kilotonnes": "kt|kilotonnes",
    "tonnes of CO2 equivalent": r"t(?:onnes|ons)?(?: of)? CO[2₂].?eq(?:uivalents?|\.)?(?:, AR\d)?",
    "kilotonnes of oil equivalent": "ktoe|kilotonnes of oil equivalent",
    "tonnes of oil equivalent": "toe|tonnes of oil equivalent",
    "hectares": "hectares|ha",
    "terajoules": "TJ",
    "petajoules": "PJ",
    "cubic metres": "m[3³]",
    "percentage points": "percentage points?|pp",
    **{unit: unit for unit in ("kg", "km", "km²", "litres", "GWh", "TWh", "MWh", "°C")},
    "": r"number|no\.|count|units?|value|ratios?|quantity|balance",
}
_UNITS_APART = {name: _APART.format(pattern) for name, pattern in _UNITS.items()}


@dataclass(frozen=True, slots=True)
class Measurement:
    """Each field is empty where the label does not say."""

    measure: Measure | None = None
    unit: str = ""
    scale: int = 0
    adjustment: str = ""
    phrase: str = ""
    """What goes around the subject: "{} as a share of GDP"."""
    basis: str = ""
    """`REAL`, or "at current prices"."""
    is_some_growth: bool = False
    """Growth, over a time that the label leaves open."""
    is_minor: bool = False
    """It is no news where the table has anything else."""
    is_auxiliary: bool = False
    """A weight, a sample size or a margin of error."""
    is_guess: bool = False
    """Per cent is inferred from a word such as "growth", and the label does not say it."""

    def before(self, other: "Measurement") -> "Measurement":
        """Fill empty fields from a less specific label, unless it has another kind of measure."""
        if self is UNSAID or other is UNSAID:
            return other if self is UNSAID else self
        if self.measure and other.measure not in (None, self.measure):
            is_any_percentage = self.measure is Measure.PERCENTAGE and not self.phrase
            if is_any_percentage and other.measure and other.measure.is_growth:
                return replace(self, measure=other.measure).before(other)
            # The unit of a change is often given apart from it.
            is_unit_of_change = self.measure.is_growth and other.measure is not Measure.INDEX
            unit = other.unit if is_unit_of_change else ""
            other = Measurement(unit=unit, adjustment=other.adjustment, basis=other.basis)
        names = [field.name for field in fields(self)]
        merged = Measurement(*(getattr(self, name) or getattr(other, name) for name in names))
        is_said = any(one.measure and not one.is_guess for one in (self, other))
        return replace(merged, is_guess=merged.is_guess and not is_said)


UNSAID = Measurement()


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


class _LabelParser:
    """Removes each recognised pattern from a label, leaving the remainder in `rest`."""

    def __init__(self, text: str) -> None:
        self.rest = text

    def cut(self, pattern: str) -> re.Match[str] | None:
        if match := _compiled(pattern).search(self.rest):
            self.rest = match.re.sub("", self.rest)
        return match

    def cut_one(self, patterns: dict[T, str]) -> T | None:
        return next((key for key, pattern in patterns.items() if self.cut(pattern)), None)

    def tidied(self) -> str:
        text = re.sub(r"[(\[][\s,;.]*[)\]]", "", self.rest)
        text = re.sub(r"\([\s,;]+", "(", re.sub(r"[\s,;]+\)", ")", text))
        text = re.sub(r"\s+,", ",", " ".join(text.split())).strip(" ,;:-–/(")
        text = re.sub(r"(?<=\w\w)[. ]+$|(?<=\))[. ]+$", "", text)
        return re.sub(r"^(?:of|in|for)(?: |$)|,? (?:in|of)$", "", text)


@lru_cache(maxsize=CACHED_LABELS)
def read_measurement(text: str) -> tuple[Measurement, str]:
    """The label's measurement, and the rest of the label."""
    label = _LabelParser(text)
    label.cut(r" ?\((?:level|absolute figures|by [^()]+)\)|[.,] stocks?\b| (?:1\.1|31\.12)\b\.?$")
    label.cut(r" \d ?dp\b|\bmagnitude = (?:units)?")
    adjustment = label.cut_one(ADJUSTMENTS) or ""
    basis = label.cut_one({REAL: _REAL, "at current prices": _NOMINAL}) or ""
    is_at_parity = label.cut(r"(?:, |(?<=\())PPP(?: converted)?(?= ?[(),]|$)")
    found = _relative(label) or _absolute(label)
    if is_at_parity:
        found = replace(found, phrase=f"{found.phrase or '{}'} (PPP)")
    found = replace(found, adjustment=adjustment, basis=basis)
    return UNSAID if found == UNSAID else found, label.tidied()


def without_scale(unit: str) -> str:
    label = _LabelParser(unit)
    return label.tidied() if label.cut_one(_SCALES) else unit


def _relative(label: _LabelParser) -> Measurement | None:
    text = label.rest
    if phrase := label.cut_one(_AUXILIARY):
        return Measurement(Measure.LEVEL, phrase=phrase, is_minor=True, is_auxiliary=True)
    if phrase := label.cut_one(_OTHER_GROWTH):
        found = Measurement(Measure.PERCENTAGE, "%", phrase=phrase, is_minor=True)
    elif growth := label.cut_one(_GROWTH):
        found = Measurement(growth, "%")
    elif label.cut(_SOME_GROWTH):
        found = Measurement(Measure.PERCENTAGE, "%", is_some_growth=True)
    elif share := label.cut(_SHARE) or label.cut(rf"^(GDP) {_PER_CENT}$"):
        found = Measurement(Measure.PERCENTAGE, "%", phrase=_share_phrase(share[1]))
    elif label.cut(_PER_CENT):
        found = Measurement(Measure.PERCENTAGE, "%")
    else:
        return _index(label)
    for pattern in (_PER_CENT, _SOME_GROWTH, _BASE):
        label.cut(pattern)
    if found.measure in _GROWTH:
        # An "annual change" may be in per cent, in people or in percentage points.
        amount = _absolute(label)
        is_relative = re.search(rf"{_PER_CENT}|\brate\b|growth", text, re.IGNORECASE)
        if not is_relative or amount.unit == "percentage points":
            return Measurement(found.measure, amount.unit, amount.scale)
    return replace(found, is_guess=not re.search(rf"{_PER_CENT}|\brate\b", text, re.IGNORECASE))


def _share_phrase(whole: str) -> str:
    if re.search(r"labou?r force|active population", whole, re.IGNORECASE):
        return "{}"
    if re.search(r"GDP|gross domestic", whole, re.IGNORECASE):
        return "{} as a share of GDP"
    return "{} as a share of " + re.sub(r"^(total )?population$", "the population", whole.strip())


def _index(label: _LabelParser) -> Measurement | None:
    base = label.cut(_BASE)
    label.cut(r"(?<=index) index$")
    bare = r"(?:annual average )?index(?: points?| figure| series| numbers?)?"
    is_index = label.cut(_APART.format(bare))
    if base or is_index or re.search(r"\bindex\b", label.rest, re.IGNORECASE):
        return Measurement(Measure.INDEX, f"{base[1]}=100" if base else "")
    return None


def _absolute(label: _LabelParser) -> Measurement:
    if per := label.cut(_PER):
        label.cut(r"\(rate\)")
        words = f"per{per[1][3:]}".replace("hundred thousand", "100000").replace("thousand", "1000")
        return Measurement(Measure.LEVEL, re.sub(r"(?<=\d)[ ,]?(?=000\b)", ",", words.strip()))
    scale = label.cut_one(_SCALES) or 0
    if label.cut(r"^per (?:capita|inhabitant|head)$"):
        return Measurement(phrase="{} per capita")
    if label.cut(_NATIONAL):
        return Measurement(Measure.NATIONAL_CURRENCY, scale=scale)
    if currency := label.cut_one(CURRENCIES):
        per_unit = label.cut(r"(?:/| per )(?:m2|m²|kg|kWh|MWh|tonne|litre|month|hour|year)\b")
        unit = currency
        if per_unit:
            unit += f" per {per_unit[0].removeprefix(' per ').strip('/')}".replace("m2", "m²")
        per_head = label.cut(_APART.format("per (?:capita|inhabitant|head)"))
        return Measurement(Measure.LEVEL, unit, scale, phrase="{} per capita" if per_head else "")
    name = label.cut_one(_UNITS_APART)
    return Measurement(None if name is None and not scale else Measure.LEVEL, name or "", scale)
