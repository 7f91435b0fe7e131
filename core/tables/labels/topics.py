"""What a series is about, before any breakdown by sex, age, product or the like."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from core.tables.labels.english import content_words, is_english
from core.tables.labels.phrases import (
    as_subject,
    core_of,
    is_subject,
    looks_plural,
    mid_sentence,
    without_initials,
)
from core.tables.labels.vocabulary import CACHED_LABELS, capitalised, word_list
from core.tables.table import Measure

UNNAMED = "the figure"

_TAKES_ARTICLE = re.compile(
    r"^(?:number|proportion|cost|value|volume|amount|average|mean|median)\b"
    r"|\b(?:rate|index|ratio|share|price|balance|count|score|gap|deficit|temperature|population"
    r"|force|supply|area|size|account|stock|level|indicator|coefficient|age|anomaly|wage)$"
)
AN_AVERAGE = re.compile(
    r"\b(?:per|average|mean|median|rate|price|rent|wage|ratio|salary|earning|expectancy|score)s?\b"
)
_OF_PEOPLE = re.compile(r"(?:persons|people|households|adults|children|pupils|enterprises)\b")
_BRACKET = re.compile(
    r"\b(?:income|wealth|debt|earnings|wages?|salary|rent)\b.*"
    r"(?:\d ?(?:[-–]|to) ?\W?\d|\d (?:and|or) (?:over|more)|(?:below|under|over|than) \D{,4}\d)",
    re.IGNORECASE,
)
_OF_AGES = re.compile(r"(.+) \((aged [^()]+)\)")
_REWORDED = {
    r"^(?:the )?price index (?:for|of) ": "prices of ",
    r" price ind(?:ex|ices)$": " prices",
    r"(?<=employed)(?= aged | \d|$)": " people",
    r"\b(people|persons|population) (?:aged )?(\d\d?)-(\d\d)(?: years)?\b": r"\1 aged \2 to \3",
    r"^(.+) total$": r"total \1",
    r"^(average|median) total ": r"\1 ",
}
_COUNTED = re.compile(
    r"\b(?:visit|touri|passeng|pupil|student|employee|worker|patient|user|member|applica|migrant"
    r"|immigrant|refugee|speaker|case|accident|crime|marriage|divorce|bankruptc|car|dwelling"
    r"|household|job|vacanc|arrival|resident|person|night|theft|burglar|offence"
    r"|death|birth)(?:ies|s|ors|sts|ers|nts|tions)$"
)


class SeriesTopic(NamedTuple):
    subject: str
    theme: str = ""
    of_group: str = ""
    unit: str = ""
    is_plural: bool = False
    is_price: bool = False
    is_sum: bool = False
    counts_people: bool = False
    is_flow: bool = False
    is_headline: bool = False


@lru_cache(maxsize=CACHED_LABELS)
def known_topic(label: str, *, in_per_cent: bool = True) -> SeriesTopic | None:
    label = without_initials(label).removeprefix("the ")
    for pattern, only_in_per_cent, topic in _topics():
        if only_in_per_cent in (None, in_per_cent) and pattern.fullmatch(label):
            return topic
    return None


@cache
def _topics() -> list[tuple[re.Pattern[str], bool | None, SeriesTopic]]:
    def read(pattern: str, in_per_cent: bool | None = None, **fields: Any) -> tuple:
        fields.setdefault("theme", capitalised(fields["subject"].removeprefix("the ")))
        return re.compile(pattern, re.IGNORECASE), in_per_cent, SeriesTopic(**fields)

    return [read(**entry) for entry in word_list("topics")["topics"]]


@lru_cache(maxsize=CACHED_LABELS)
def topic_of(label: str, *, in_per_cent: bool, is_count: bool, unit: str = "") -> SeriesTopic:
    """A known topic, or else the label itself, fitted into a sentence."""
    label = without_initials(label)
    for name in (label, as_subject(label)):
        if topic := known_topic(name, in_per_cent=in_per_cent):
            return topic
    if (ages := _OF_AGES.fullmatch(label)) and known_topic(ages[1], in_per_cent=in_per_cent):
        topic = topic_of(ages[1], in_per_cent=in_per_cent, is_count=is_count)
        frame = topic.of_group or f"{topic.subject} among {{group}}"
        return topic._replace(subject=frame.format(group=f"people {ages[2]}"), of_group="")
    if not label:
        return SeriesTopic(UNNAMED, "Figures")
    if not (is_english(label) and is_subject(_worded(label))):
        return SeriesTopic(f"{UNNAMED} for “{label}”", label)
    subject = _worded(label)
    if in_per_cent and _OF_PEOPLE.match(subject):
        return SeriesTopic(f"the share of {subject}", capitalised(subject))
    head, is_plural = core_of(subject), looks_plural(subject)
    is_unit = is_plural and (
        unit in ("people", "number") or content_words(unit) & content_words(head)
    )
    is_counted = (
        is_unit or _COUNTED.search(head) or _OF_PEOPLE.match(subject) or head.endswith(" people")
    )
    if is_count and is_counted and not AN_AVERAGE.search(subject) and "number" not in head:
        subject = subject.removeprefix("total ").removeprefix("all ")
        return SeriesTopic(f"the number of {subject}", capitalised(subject), is_sum=True)
    article = "the " if not is_plural and _TAKES_ARTICLE.search(head) else ""
    whole = known_topic(subject.removeprefix("total "), in_per_cent=in_per_cent)
    return SeriesTopic(
        article + subject.removeprefix(article),
        whole.theme if whole else capitalised(subject),
        is_plural=is_plural,
        is_price=re.search(r"\bprices?\b", head) is not None and is_plural,
        is_sum=subject.startswith(("number of", "total ")) and not AN_AVERAGE.search(subject),
    )


def as_share_of(label: str, title: str) -> str:
    """In per cent, under "Households", "Income 0 - 999" is those who have such an income."""
    if not (_OF_PEOPLE.fullmatch(title.lower()) and _BRACKET.search(label)):
        return label
    bracket = re.sub(r"(?<=\d) ?[-–] ?(?=\d)", " to ", re.sub(r"(?<=\d) (?=\d{3}\b)", ",", label))
    bracket = re.sub(r"(?<=income) (?=[A-Z]{3} |\W?\d)", " of ", mid_sentence(bracket))
    return f"{title} with {bracket}"


def _worded(label: str) -> str:
    """As a noun phrase inside a sentence, without the words for how it is measured."""
    subject = as_subject(label)
    for pattern, words in _REWORDED.items():
        subject = re.sub(pattern, words, subject, flags=re.IGNORECASE)
    return subject


def is_headline(label: str, measure: Measure) -> bool:
    """Whether a newsroom would lead with it, among the other measures of a table."""
    topic = known_topic(label, in_per_cent=measure.in_per_cent)
    return topic is not None and topic.is_headline
