"""Narrowing a topic down to a product, an industry or a group of people."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.tables.labels.facets import Facet, industry_name
from core.tables.labels.products import name_product
from core.tables.labels.topics import UNNAMED, Topic
from core.tables.labels.units import REAL, Measuring
from core.tables.labels.vocabulary import capitalised, mid_sentence
from core.tables.readers.headings import Kind

_OF_PEOPLE = {"birth": "born in {}", "residence|settlement|dwelling": "living in {}"}


def narrowed(topic: Topic, parts: Sequence[Facet], *, is_coicop_2018: bool) -> Topic:
    """The topic, with a subject and a theme that cover only the given parts of it."""
    of_people = [part for part in parts if _of_people(part, topic)]
    whole = topic
    for part in parts:
        if part in of_people:
            continue
        if whole.subject == "consumer prices" and part.kind is not Kind.INDUSTRY:
            product = name_product(part, is_2018=is_coicop_2018)
            whole = replace(whole, subject=product.subject, theme=product.theme)
        else:
            whole = _with_part(whole, part)
    return _with_group(whole, of_people) if of_people else whole


def with_measuring(topic: Topic, measuring: Measuring) -> Topic:
    """The topic as it is measured: "real GDP", "exports as a share of GDP"."""
    subject, phrase = topic.subject, measuring.phrase or "{}"
    if measuring.basis == REAL and "share" not in phrase:
        subject = f"{subject} in real terms" if subject.startswith("the ") else f"real {subject}"
    elif measuring.basis and phrase == "{}":
        subject = f"{subject} {measuring.basis}"
    is_sum = topic.is_sum or measuring.unit == "people" or measuring.scale > 1
    return replace(
        topic,
        subject=phrase.replace("{}", subject),
        is_plural=topic.is_plural and phrase.startswith("{}"),
        is_price=topic.is_price and phrase == "{}",
        is_sum=is_sum and "per " not in phrase + measuring.unit and "share" not in phrase,
    )


def _with_part(topic: Topic, part: Facet) -> Topic:
    is_industry = part.kind is Kind.INDUSTRY or topic.subject in ("producer prices", "turnover")
    is_product = part.kind in (Kind.PRODUCT, Kind.COICOP)
    name = industry_name(part.text) if is_industry else ""
    text = name or (mid_sentence(part.text) if part.text.isascii() else f"“{part.text}”")
    if is_industry:
        subject = f"{topic.subject} in {text}"
    elif topic.subject in (UNNAMED, "the index"):
        subject = f"{topic.subject} for {text if is_product else part.text}"
    elif is_product:
        subject = f"{topic.subject} of {text}"
    elif part.kind is Kind.INDICATOR or part.heading.startswith("column"):
        subject = f"{topic.subject} ({part.text})"
    else:
        subject = f"{topic.subject} ({mid_sentence(part.heading)}: {part.text})"
    return replace(
        topic, subject=subject, theme=capitalised((name or part.text).removeprefix("the "))
    )


def _of_people(part: Facet, topic: Topic) -> str:
    """The words that the part adds to a group of people, if it describes one."""
    if part.kind in (Kind.SEX, Kind.AGE):
        return part.text
    for heading, words in _OF_PEOPLE.items() if topic.counts_people else ():
        if re.search(heading, part.heading, re.IGNORECASE):
            text = mid_sentence(part.text)
            if text.startswith(("born ", "living ", "foreign")):
                return text
            if "birth" in heading:
                return words.format(part.text)
            return words.format(text if text.endswith("s") else f"the {text}")
    return ""


def _with_group(topic: Topic, parts: Sequence[Facet]) -> Topic:
    sex = next((part.text for part in parts if part.kind is Kind.SEX), "people")
    age = next((part.text for part in parts if part.kind is Kind.AGE), "")
    years = [int(year) for year in re.findall(r"\d{1,3}", age.replace("one", "1"))]
    if topic.subject == "infant mortality" or (years and years[-1] < 18 and "over" not in age):
        sex = {"men": "boys", "women": "girls", "people": "children"}.get(sex, sex)
    others = [_of_people(part, topic) for part in parts if part.kind not in (Kind.SEX, Kind.AGE)]
    group = " ".join(filter(None, (sex, age, " and ".join(others))))
    is_whole = topic.of_group and "(" not in topic.subject and " in " not in topic.subject
    subject = topic.of_group.format(group=group) if is_whole else f"{topic.subject} among {group}"
    theme = f"{topic.theme} by age" if age else topic.theme
    return replace(topic, subject=subject, theme=theme)
