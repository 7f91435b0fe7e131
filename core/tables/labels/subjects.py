"""Narrowing a topic down to a product, an industry or a group of people."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from core.io.sheets import heading_key
from core.tables.labels.english import content_words, is_english, is_list
from core.tables.labels.facets import NACE_CODES, Facet, industry_name
from core.tables.labels.topics import AN_AVERAGE, UNNAMED, SeriesTopic, looks_plural
from core.tables.labels.units import REAL, Measurement
from core.tables.labels.vocabulary import CACHED_LABELS, capitalised, mid_sentence, word_list
from core.tables.readers.headings import HeadingKind
from core.tables.readers.sheet import HEADINGS

_OF_PEOPLE = {"birth": "born in {}", "residence|settlement|dwelling": "living in {}"}
_OF_SOMETHING = re.compile(r"\b(?:price|value|volume|size|sale|turnover|weight)s?$")
_CHILDREN = re.compile(r"\b(?:one|1[0-7]|\d)$")
_SEX_AND_AGE = (HeadingKind.SEX, HeadingKind.AGE)
_NEEDS_HEADING = re.compile(r"(?i:yes|no|none|other|unknown|not stated|low|high)|[^a-z]*|\d.*")
_CODE = re.compile(r"(?:CP(?:-HI)?)?(\d\d(?:\.?\d){0,4})(?= |$)")


def narrowed(topic: SeriesTopic, parts: Sequence[Facet], *, is_coicop_2018: bool) -> SeriesTopic:
    """The topic, with a subject and a theme that cover only the given parts of it."""
    of_people = [part for part in parts if _of_people(part, topic)]
    whole = topic
    for part in parts:
        if part in of_people:
            continue
        if whole.subject == "consumer prices" and part.kind is not HeadingKind.INDUSTRY:
            product = name_product(part, is_2018=is_coicop_2018)
            whole = whole._replace(subject=product.subject, theme=product.theme)
        else:
            whole = _with_part(whole, part)
    return _with_group(whole, of_people) if of_people else whole


def within(topic: SeriesTopic, scope: str) -> SeriesTopic:
    """The topic with the field that a table's title confines it to."""
    if topic.subject.startswith(UNNAMED) or content_words(scope) <= content_words(topic.subject):
        return topic
    name = mid_sentence(scope, may_be_name=False)
    ending = f"of {name}" if _OF_SOMETHING.search(topic.subject) else f"({name})"
    return topic._replace(subject=f"{topic.subject} {ending}")


def with_measurement(topic: SeriesTopic, measurement: Measurement) -> SeriesTopic:
    """The topic as it is measured: "real GDP", "exports as a share of GDP"."""
    subject, phrase = topic.subject, measurement.phrase or "{}"
    if measurement.basis == REAL and "share" not in phrase:
        subject = f"{subject} in real terms" if subject.startswith("the ") else f"real {subject}"
    elif measurement.basis and phrase == "{}":
        subject = f"{subject} {measurement.basis}"
    if measurement.is_auxiliary:
        subject = subject.removeprefix("prices of ")
    own_words = "" if topic.is_sum else subject
    is_sum = topic.is_sum or measurement.unit == "people" or measurement.scale > 1
    return topic._replace(
        subject=phrase.replace("{}", subject),
        is_plural=topic.is_plural and phrase.startswith("{}"),
        is_price=topic.is_price and phrase == "{}",
        is_sum=is_sum and not AN_AVERAGE.search(f"{phrase} {measurement.unit} {own_words}"),
    )


@lru_cache(maxsize=CACHED_LABELS)
def _with_part(topic: SeriesTopic, part: Facet) -> SeriesTopic:
    is_by_industry = topic.subject in ("producer prices", "turnover")
    is_industry = part.kind is HeadingKind.INDUSTRY or is_by_industry
    is_product = part.kind in (HeadingKind.PRODUCT, HeadingKind.COICOP)
    name = industry_name(part.text) if is_industry else ""
    text = name or part_name(part)
    own, of_topic = content_words(part.text), content_words(topic.subject)
    is_one_of_them = is_list(topic.subject.partition("(")[0]) and len(own & of_topic) > 1
    if is_one_of_them or (part.says_total and of_topic <= own):
        subject, topic = text, topic._replace(is_plural=looks_plural(text))
    elif is_industry:
        subject = f"{topic.subject} in {text}"
    elif topic.subject in (UNNAMED, "the index"):
        subject = f"{topic.subject} for {text if is_product else part.text}"
    elif is_product and " of " not in topic.subject:
        subject = f"{topic.subject} of {text}"
    elif part.kind is HeadingKind.PARTY:
        subject = f"{topic.subject} for {party_name(part.text)}"
    elif part.says_total and text.startswith("all "):
        subject = f"{topic.subject} for {text}"
    elif topic.subject.endswith(")"):
        subject = f"{topic.subject[:-1]}, {text})"
    else:
        subject = f"{topic.subject} ({text})"
    theme = capitalised((name or part.text).removeprefix("the "))
    return topic._replace(subject=subject, theme=theme)


@lru_cache(maxsize=CACHED_LABELS)
def part_name(part: Facet) -> str:
    """As it stands inside a sentence. A label in another language is quoted."""
    if part.kind is HeadingKind.PARTY:
        return party_name(part.text)
    text = re.sub(r"(?:,? total| \(total\))$", "", part.text)
    text = NACE_CODES.sub("", text) if part.kind is HeadingKind.INDUSTRY else text
    name = mid_sentence(text) if is_english(text) else f"“{text}”"
    has_heading = part.kind is None and not part.heading.startswith(("column", HEADINGS))
    is_said = content_words(text) & content_words(part.heading)
    if has_heading and _NEEDS_HEADING.fullmatch(text) and not is_said:
        return f"{mid_sentence(part.heading)}{'' if text.isdigit() else ':'} {name}"
    return name


def party_name(label: str) -> str:
    return f"the {label}" if re.search(r"^[A-Z].* (Party|Alliance|Union)$", label) else label


def _of_people(part: Facet, topic: SeriesTopic) -> str:
    """The words that the part adds to a group of people, if it describes one."""
    if part.kind in _SEX_AND_AGE:
        return part.text
    for heading, words in _OF_PEOPLE.items() if topic.counts_people and not part.says_total else ():
        if re.search(heading, part.heading, re.IGNORECASE):
            text = mid_sentence(part.text)
            if text.startswith(("born ", "living ", "foreign")):
                return text
            if "birth" in heading:
                return words.format(part.text)
            return words.format(text if text.endswith("s") else f"the {text}")
    return ""


def _with_group(topic: SeriesTopic, parts: Sequence[Facet]) -> SeriesTopic:
    sex = next((part.text for part in parts if part.kind is HeadingKind.SEX), "people")
    age = next((part.text for part in parts if part.kind is HeadingKind.AGE), "")
    if topic.subject == "infant mortality" or _CHILDREN.search(age):
        sex = {"men": "boys", "women": "girls", "people": "children"}.get(sex, sex)
    others = [_of_people(part, topic) for part in parts if part.kind not in _SEX_AND_AGE]
    group = " ".join(filter(None, (sex, age, " and ".join(others))))
    theme = f"{topic.theme} by age" if age else topic.theme
    return topic._replace(subject=topic.among(group), theme=theme)


class Product(NamedTuple):
    subject: str
    theme: str


def name_product(part: Facet, *, is_2018: bool) -> Product:
    """A known label decides, for the two editions of COICOP give some codes different meanings."""
    text = re.sub(r"^HICP - | \(HICP=.*\)$|^[\d.]+ ", "", part.text)
    if known := _by_label(is_2018).get(key := heading_key(text)) or _by_label(not is_2018).get(key):
        return known
    match = _CODE.match(part.code) if part.kind is HeadingKind.COICOP else None
    number = match[1].replace(".", "") if match else ""
    if known := _by_code(is_2018).get(number):
        return known
    theme = _themes(is_2018).get(number[:2], "")
    if number and _CODE.fullmatch(text):
        return Product(f"prices in COICOP group {number}", theme or "Other goods and services")
    if text.isupper() or not is_english(text):
        return Product(f"prices of “{text}”", theme or text)
    name = re.sub(r"^(overall index|all items) ", "", mid_sentence(text))
    link = "" if name.startswith("excluding") else "of "
    return Product(f"prices {link}{name}", theme or capitalised(name))


def _themes(is_2018: bool) -> dict[str, str]:
    prices = word_list("prices")
    return prices["themes"] | (prices["2018"]["themes"] if is_2018 else {})


def _items(is_2018: bool) -> dict[str, list[str]]:
    old, new = word_list("prices")["items"], word_list("prices")["2018"]
    return {code: old[code] for code in new["kept"]} | new["items"] if is_2018 else old


@cache
def _by_code(is_2018: bool) -> dict[str, Product]:
    themes = _themes(is_2018)
    return {code: Product(item[0], themes[code[:2]]) for code, item in _items(is_2018).items()}


@cache
def _by_label(is_2018: bool) -> dict[str, Product]:
    products = {
        heading_key(label): Product(subject, theme)
        for theme, subject, *labels in word_list("prices")["special"]["groups"]
        for label in labels
    }
    for code, (_, *labels) in _items(is_2018).items():
        products |= dict.fromkeys(map(heading_key, labels), _by_code(is_2018)[code])
    return products
