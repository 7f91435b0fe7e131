"""What the heading of a column, or the name of a dimension, says about it."""

import re
import tomllib
from enum import StrEnum
from functools import cache
from importlib.resources import files

from core.io.sheets import heading_key


class HeadingKind(StrEnum):
    """The keys of headings.toml."""

    PERIOD = "period"
    MONTH = "month"
    QUARTER = "quarter"
    WEEK = "week"
    DAY = "day"
    COUNTRY = "country"
    PLACE = "place"
    DISTRICT = "district"
    VALUE = "value"
    FLAG = "flag"
    NOTE = "note"
    IDENTIFIER = "identifier"
    FREQUENCY = "frequency"
    INDICATOR = "indicator"
    UNIT = "unit"
    ADJUSTMENT = "adjustment"
    SEX = "sex"
    AGE = "age"
    COICOP = "coicop"
    PRODUCT = "product"
    INDUSTRY = "industry"
    PARTY = "party"


TIME_KINDS = (
    HeadingKind.PERIOD,
    HeadingKind.QUARTER,
    HeadingKind.MONTH,
    HeadingKind.WEEK,
    HeadingKind.DAY,
)

_CODE_OR_LABEL = re.compile(
    r"(?<=.)(?:codes?|labels?|names?|id|koodi|kode?|nummer|numero|nimi|namn|navn)$"
)


def stem(heading: str) -> str:
    """What `Country Code` and `country_name` share."""
    return _CODE_OR_LABEL.sub("", heading_key(heading))


def kind_of(*headings: str) -> HeadingKind | None:
    """The kind of the first of these headings that is known."""
    kinds = _kinds()
    for heading in headings:
        for key in (heading_key(heading), stem(heading), heading_key(heading.partition("(")[0])):
            if key in kinds:
                return kinds[key]
    return None


@cache
def _kinds() -> dict[str, HeadingKind]:
    lists = tomllib.loads(files(__package__).joinpath("headings.toml").read_text("utf-8"))
    return {
        heading_key(heading): HeadingKind(kind)
        for kind, headings in lists.items()
        for heading in headings.split(",")
    }
