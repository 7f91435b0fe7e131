"""What a series is about, before any breakdown by sex, age, product or the like."""

import re
from dataclasses import dataclass
from functools import lru_cache

from core.tables.labels.vocabulary import capitalised, mid_sentence, word_list

UNNAMED = "the figure"

_TAKES_ARTICLE = re.compile(
    r"^(?:number|proportion|cost|value|amount|average|mean|median)\b"
    r"|\b(?:rate|index|ratio|share|price|balance|count|score|gap|deficit|temperature)$"
)
_AFTER_HEAD = re.compile(
    r" (?:of|in|for|per|from|to|among|at|on|with|without|by|aged|under|over|during|after|before"
    r"|due|living)\b|,| \(| (?:\w{3,}ed|sold|built|born)(?=$| (?:in|by|to|for)\b)"
)
_AN_AVERAGE = re.compile(r"\b(?:per|average|mean|median|rate|price|rent|wage|ratio)s?\b")
_COUNTED = re.compile(
    r"\b(?:visit|touri|passeng|pupil|student|employee|worker|patient|user|member|applica|migrant"
    r"|immigrant|refugee|speaker|case|accident|crime|marriage|divorce|bankruptc|car|dwelling"
    r"|household|job|vacanc|arrival)(?:ies|s|ors|sts|ers|nts|tions)$"
)


@dataclass(frozen=True, slots=True)
class SeriesTopic:
    subject: str
    theme: str = ""
    of_group: str = ""
    unit: str = ""
    is_plural: bool = False
    is_price: bool = False
    is_sum: bool = False
    counts_people: bool = False


@lru_cache(maxsize=4096)
def known_topic(label: str, *, in_per_cent: bool = True) -> SeriesTopic | None:
    for entry in word_list("topics")["topics"]:
        applies = entry.get("in_per_cent", in_per_cent) == in_per_cent
        if applies and re.fullmatch(entry["pattern"], label, re.IGNORECASE):
            fields = {k: v for k, v in entry.items() if k not in ("pattern", "in_per_cent")}
            fields.setdefault("theme", capitalised(entry["subject"].removeprefix("the ")))
            return SeriesTopic(**fields)
    return None


def topic_of(label: str, *, in_per_cent: bool, is_count: bool) -> SeriesTopic:
    """A known topic, or else the label itself, fitted into a sentence."""
    if topic := known_topic(label, in_per_cent=in_per_cent):
        return topic
    if not label:
        return SeriesTopic(UNNAMED, "Figures")
    if not re.search(r"[a-z]{2}|^[A-Z]{2,4}$", label) or re.search(r"[à-ž]", label.lower()):
        return SeriesTopic(f"{UNNAMED} for “{label}”", label)
    subject = mid_sentence(label)
    head, is_plural = _AFTER_HEAD.split(subject)[0], looks_plural(subject)
    if is_count and _COUNTED.search(head) and " per " not in subject:
        return SeriesTopic(f"the number of {subject}", capitalised(subject), is_sum=True)
    article = "the " if not is_plural and _TAKES_ARTICLE.search(head) else ""
    return SeriesTopic(
        article + subject,
        capitalised(subject),
        is_plural=is_plural,
        is_price=re.search(r"\bprices?\b", head) is not None and is_plural,
        is_sum=subject.startswith(("number of", "total ")) and not _AN_AVERAGE.search(subject),
    )


def looks_plural(subject: str) -> bool:
    head = _AFTER_HEAD.split(subject)[0]
    return re.search(r"(?:[^sui]s|people|\b(?:wo)?men|children)$", head) is not None
