"""A table's title and source, as a reader should see them."""

import re
from collections.abc import Sequence

from core.tables.cube import CubeMetadata
from core.tables.labels.english import is_english
from core.tables.labels.phrases import is_name, without_shouting
from core.tables.labels.topics import UNNAMED
from core.tables.labels.vocabulary import capitalised, in_english, word_list
from core.tables.readers.headings import kind_of
from core.tables.table import Series

_AGENCIES = {
    "ESTAT": "Eurostat",
    "ABS": "Australian Bureau of Statistics",
    "SCB": "Statistics Sweden",
    "Statistiska centralbyrån": "Statistics Sweden",
    "SSB": "Statistics Norway",
    "Statistisk sentralbyrå": "Statistics Norway",
    "Danmarks Statistik": "Statistics Denmark",
    "Tilastokeskus": "Statistics Finland",
    "Statistikcentralen": "Statistics Finland",
    "Hagstofa Íslands": "Statistics Iceland",
    "Statistikaamet": "Statistics Estonia",
    "World Development Indicators": "World Bank, World Development Indicators",
}
_TABLE_NUMBER = re.compile(
    r"^(?:table )?[A-Z]{0,8}\d[\w.]*(?:-\d+ ?)?(?::| --|\.) +|^T\d+, ", re.IGNORECASE
)
_ASIDE = re.compile(
    r"[.,:] (?:(?:preliminary|provisional|main|key|final) (?:figures|data)|annually|monthly"
    r"|quarterly|\w+ and forecasts)(?=$|[.,])",
    re.IGNORECASE,
)
_AGENT = re.compile(
    r"(?:(?! by ).)*?(?: by [a-z]+(?=,? by )| (?:held|owned|carried|paid) by [a-z]+)"
)
_FOR_AREAS = re.compile(
    r" for (?:(?:regional|council|local|government|territorial|authority|administrative) )+"
    r"(?:areas|regions|districts)(?=$|,| \(| by )",
    re.IGNORECASE,
)
"""Like "by region", it names a dimension. "For rural areas" narrows the subject, and stays."""
_BREAKDOWN = re.compile(
    r",? (?:by|efter|etter|muuttujina|nach|por) (?!\d).*?"
    r"(?= ?\((?![^()]*\)(?:,| and) )|, in |, ?[%€]|$)"
    r"|\W+(?:bi.?)?(?:monthly|quarterly|annual) data|\((?:from )?\d{4}[\w-]*(?: onwards)?\)"
    r"|(?:,| in)? (?:\w+ (?=\d{4}$))?\d{4}(?:-?[MQ]?\d\d?)?(?: ?[-–] ?\d{4}\w*)?(?=$|,| \()"
)


def name_title(place: str, about: CubeMetadata, series: Sequence[Series]) -> str:
    """With no source, the title is what a report credits, so it is never made up."""
    if title := _TABLE_NUMBER.sub("", about.title) or dataset_title(about.dataset):
        return title
    if not about.source or series[0].subject.startswith(UNNAMED):
        return place
    leading = [one for one in series if one.is_total] or series
    names = (one.subject if one.is_price else one.theme for one in leading)
    return capitalised(", ".join(list(dict.fromkeys(names))[:3]))


def name_source(about: CubeMetadata) -> str:
    names = (name.strip() for name in re.split(r"[,()]", about.source))
    agency = next((_AGENCIES[name] for name in names if name in _AGENCIES), about.source)
    return f"{agency} ({about.dataset})" if about.dataset else agency


def dataset_title(code: str) -> str:
    titles = word_list("eurostat")["datasets"]
    return str(titles.get(max(filter(code.startswith, titles), key=len, default=""), ""))


def topic_of_file(name: str) -> str:
    """The English words of a name such as `OECD_TradeUnionDensity_1960.csv`, if it has several."""
    words = re.findall(r"[A-Z]?[a-z]+", name.rpartition(".")[0])
    topic = " ".join(words).lower()
    return topic if len(words) > 1 and all(map(is_english, topic.split())) else ""


def topic_of_title(title: str, headings: str = "") -> str:
    """The title without its number, its years and the list of its dimensions.

    In "Deaths by suicide by sex", what is none of the dimensions' `headings` is part of the topic.
    """
    title = re.sub(r"\. Base \d{4}$|\*?\.?$", "", _TABLE_NUMBER.sub("", _FOR_AREAS.sub("", title)))
    start = ""
    if (agent := _AGENT.match(title)) and headings and not kind_of(word := agent[0].split()[-1]):
        start = "" if word[:5] in headings.lower() else agent[0]
    topic = _ASIDE.sub("", start + _BREAKDOWN.sub("", title.removeprefix(start))).strip()
    return in_english(without_shouting(topic))


def place_in_title(title: str) -> str:
    """The place that ends its list of dimensions: "Employment by sex, Queensland"."""
    last = re.search(r" by .*, ((?:[A-Z][a-z]+ ?)+)(?: [-–] .*)?$", title)
    return last[1].strip() if last and is_name(last[1]) and not kind_of(last[1]) else ""
