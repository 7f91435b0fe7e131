"""Tables whose countries say where goods or people go to or come from, not where they are."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.tables.labels.areas import home_country
from core.tables.labels.topics import AN_AVERAGE
from core.tables.table import Area, Measure, Series, Table

_PARTNER = re.compile(r"partner|destination|origin|consignment|counterpart", re.IGNORECASE)
_ORIGIN = re.compile(r"\b(?:birth|citizenship|nationality|background|origin)\b", re.IGNORECASE)
_TRADE = re.compile(r"\b(?:(?:ex|im)ports?|(?:external|foreign) trade|trade balance)\b", re.I)
_TRADED = re.compile(
    r"(?<=trade (?:in|of) )(?:goods|services)\b(?! and)|^(?!trade)\w+(?= balance$)", re.IGNORECASE
)


def with_partners(table: Table, heading: str, *, names_places: bool) -> Table:
    """`heading` is that of the areas, and `names_places` says that it is a word such as "country".

    A national agency counts what happens at home, so its countries are partners or origins.
    """
    if not _are_countries(table.areas):
        return table
    is_national = home_country(table.source)
    is_trade = _PARTNER.search(heading) or is_national
    is_origin = _ORIGIN.search(heading) or (is_national and not names_places)

    def linked(series: Series) -> Series:
        if is_trade and (flows := _TRADE.findall(series.subject.lower())):
            ways = {{"ex": "to", "im": "from"}.get(flow[:2], "with") for flow in flows}
            is_one_way = len(ways) == 1 and not re.search(r"trade\b|\bnet\b", series.subject)
            words = f"{series.subject} {series.unit.name}"
            is_sum = series.measure is Measure.LEVEL and not AN_AVERAGE.search(words)
            return replace(series, preposition=ways.pop() if is_one_way else "with", is_sum=is_sum)
        return replace(series, preposition="from") if is_origin else series

    return replace(table, series=tuple(map(linked, table.series)))


def with_what_is_traded(subject: str, title: str) -> str:
    """Under "Trade in goods", exports are only those of goods."""
    traded = _TRADED.search(title) if subject in ("exports", "imports") else None
    return f"{subject} of {traded[0].lower()}" if traded else subject


def _are_countries(areas: Sequence[Area]) -> bool:
    places = [area for area in areas if not area.is_aggregate]
    return 2 * sum(bool(area.country) for area in places) > len(places) > 1
