"""Narrowing a topic down to a product, an industry or a group of people."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from core.io.sheets import heading_key
from core.tables.labels.english import content_words, is_english, is_list
from core.tables.labels.facets import Facet, industry_name
from core.tables.labels.phrases import (
    as_subject,
    can_follow_noun,
    core_of,
    head_of,
    is_modifier,
    is_noun_phrase,
    is_plain,
    looks_plural,
    mid_sentence,
    qualified,
)
from core.tables.labels.topics import AN_AVERAGE, UNNAMED, SeriesTopic
from core.tables.labels.units import REAL, Measurement
from core.tables.labels.vocabulary import CACHED_LABELS, capitalised, word_list
from core.tables.readers.headings import HeadingKind

_OF_SOMETHING = re.compile(r"\b(?:price|value|volume|size|sale|turnover|weight|\w\wport)s?$")
_A_FIELD = re.compile(r"industr|sector|market|settlement|residence type", re.IGNORECASE)
_CHILDREN = re.compile(r"^(?:under |aged (?:\d+ to )?)(?:one|1[0-5]|\d)$")
_PEOPLE = re.compile(
    r"persons|people|(?:resident|employee|worker|student|pupil|graduate|\w*migrant|patient)s"
)
TOTAL_WORD = re.compile(r"^total,? |,? (?:in )?total$", re.IGNORECASE)
_CODE = re.compile(r"(?:CP(?:-HI)?)?(\d\d(?:\.?\d){0,4})(?= |$)")


def narrowed(topic: SeriesTopic, parts: Sequence[Facet], *, is_coicop_2018: bool) -> SeriesTopic:
    """The topic, with a subject and a theme that cover only the given parts of it.

    A part that has no place in the noun phrase follows it as a category in quotation marks.
    """
    of_people = [part for part in parts if _of_people(part, topic)]
    others = {part.name: part for part in parts if part not in of_people}.values()
    whole, following = topic, []
    for part in others:
        theme = capitalised(part.name.strip("“”").removeprefix("the "))
        if whole.subject == "consumer prices" and part.kind is not HeadingKind.INDUSTRY:
            subject, theme = name_product(part, is_2018=is_coicop_2018)
            whole = whole._replace(subject=subject)
        elif subject := _in_place_of_noun(whole.subject, part):
            whole = whole._replace(subject=subject, is_plural=looks_plural(subject), of_group="")
        else:
            following.append(part)
        whole = whole._replace(theme=theme)
    following = [part for part in following if not _is_said(part, whole.subject, following)]
    whole = _with_group(whole, of_people) if of_people else whole
    return whole._replace(subject=whole.subject + _after_noun(whole, following))


def _is_said(part: Facet, subject: str, parts: Sequence[Facet]) -> bool:
    """Whether it holds for the whole table, and the subject or another part has all its words."""
    words = content_words(part.text.partition("(")[0])
    others = (content_words(other.text) for other in parts)
    is_in_subject = words <= content_words(subject) and not is_list(subject)
    is_plain_label = not re.search(r"\((?:ex|only)", part.text)
    return part.is_alone and is_plain_label and (is_in_subject or any(words < o for o in others))


def with_part(subject: str, name: str) -> str:
    """A frame that is grammatical for any subject, and any category's name."""
    if is_quoted(name):
        return subject + _in_categories([name])
    return f"{subject} for {standing_alone(name)}"


def standing_alone(name: str) -> str:
    """A category's name as a noun phrase: "those aged 20 to 24", "the category “Divorced”"."""
    if is_quoted(name):
        return f"the category {name}"
    return f"those {name}" if name.startswith(("aged ", "under ")) else name


def is_quoted(name: str) -> bool:
    return name.startswith("“")


def _in_categories(names: Sequence[str]) -> str:
    *first, last = (name if is_quoted(name) else f"“{capitalised(name)}”" for name in names)
    listed = f"categories {', '.join(first)} and" if first else "category"
    return f" in the {listed} {last}"


def within(topic: SeriesTopic, scope: str) -> SeriesTopic:
    """The topic with the field that a table's title confines it to."""
    name = as_subject(scope)
    if topic.subject.startswith(UNNAMED) or content_words(name) <= content_words(topic.subject):
        return topic
    link = "in" if not looks_plural(name) else "among" if topic.is_sum else "for"
    link = "of" if _OF_SOMETHING.search(topic.subject) else link
    return topic._replace(subject=f"{topic.subject} {link} {name}", of_group="")


def unit_beside(subject: str, unit: str) -> str:
    """Without a denominator that the subject has: "euros", for "the price per square metre"."""
    amount, _, each = f" {unit}".partition(" per ")
    said = re.sub(r"square met(?:re|er)|m2", "m²", subject.partition(" per ")[2])
    return amount.strip() if each and content_words(each) <= content_words(said) else unit


def with_measurement(topic: SeriesTopic, measurement: Measurement) -> SeriesTopic:
    """The topic as it is measured: "real GDP", "exports as a share of GDP"."""
    subject, phrase = topic.subject, measurement.phrase or "{}"
    if measurement.basis == REAL and "share" not in phrase:
        subject = f"{subject} in real terms" if subject.startswith("the ") else f"real {subject}"
    elif measurement.basis and phrase == "{}":
        subject = f"{subject} {measurement.basis}"
    if measurement.is_auxiliary:
        subject = subject.removeprefix("prices of ")
    if "as a share" in phrase:
        subject = subject.removeprefix("the number of ")
    own_words = "" if topic.is_sum else subject
    is_sum = topic.is_sum or measurement.unit == "people" or measurement.scale > 1
    return topic._replace(
        subject=phrase.replace("{}", subject),
        is_plural=topic.is_plural and phrase.startswith("{}"),
        is_price=topic.is_price and phrase == "{}",
        is_sum=is_sum and not AN_AVERAGE.search(f"{phrase} {measurement.unit} {own_words}"),
    )


@lru_cache(maxsize=CACHED_LABELS)
def _in_place_of_noun(subject: str, part: Facet) -> str:
    """The subject, if the part is a kind of what it names: "temporary employees aged 15-74"."""
    start, phrase = re.findall(r"^((?:the number of )?)(?:total )?(.*)", subject)[0]
    own, of_subject = content_words(part.text), content_words(phrase)
    words = mid_sentence(TOTAL_WORD.sub("", part.text))
    if part.says_total and (is_modifier(words) or re.fullmatch(r"\([^()]+\)", words)):
        return qualified(subject, words.strip("()"))
    name = as_subject(part.text)
    if not (own and is_english(name) and is_noun_phrase(name)):
        return ""
    core = core_of(phrase).removeprefix("the ")
    is_listed = is_list(core) and len(own & of_subject) > 1
    is_same_noun = content_words(head_of(name)) == content_words(head_of(phrase))
    if is_listed or (of_subject <= own and (part.says_total or is_same_noun)):
        return ("the " if phrase.startswith("the ") and not is_listed else start) + name
    if head_of(name) == head_of(phrase) and content_words(core) <= own and name == core_of(name):
        return start + phrase.replace(core, name, 1)
    return ""


def _after_noun(topic: SeriesTopic, parts: Sequence[Facet]) -> str:
    """One part may follow a preposition. Several, or one that fits none, are categories."""
    if len(parts) != 1:
        return _in_categories([part.name for part in parts]) if parts else ""
    subject, (part,) = topic.subject, parts
    is_by_industry = subject in ("producer prices", "turnover")
    name = (industry_name(part.text) if is_by_industry else "") or part.name
    if subject in (UNNAMED, "the index") or part.kind is HeadingKind.PARTY:
        return f" for {name}"
    is_field = is_by_industry or part.kind is HeadingKind.INDUSTRY or _A_FIELD.search(part.heading)
    is_body = part.heading.casefold() == "sector" and not name.endswith(("sector", "industries"))
    link = "of" if _OF_SOMETHING.search(subject) else "for"
    link = "in" if is_field and not (is_body or subject.endswith("index")) else link
    used = set(subject.removeprefix("the number of ").split())
    is_group = part.kind in (HeadingKind.SEX, HeadingKind.AGE)
    is_clumsy = "of" in used or topic.counts_people or content_words(name) & content_words(subject)
    is_taken = is_group or link in used or (link == "for" and is_clumsy)
    return _in_categories([name]) if is_taken or is_quoted(name) else f" {link} {name}"


def _of_people(part: Facet, topic: SeriesTopic) -> str:
    """The words that the part adds to a group of people, if it is certain to describe one."""
    if part.is_group:
        return part.text
    if not topic.counts_people:
        return ""
    text = mid_sentence(part.text)
    return text if is_plain(text) and can_follow_noun(text) else ""


def _with_group(topic: SeriesTopic, parts: Sequence[Facet]) -> SeriesTopic:
    groups = {part.kind: part.text for part in parts if part.is_group}
    sex, age = groups.get(HeadingKind.SEX, "people"), groups.get(HeadingKind.AGE, "")
    if topic.subject == "infant mortality" or _CHILDREN.search(age):
        sex = {"men": "boys", "women": "girls", "people": "children"}.get(sex, sex)
    others = [_of_people(part, topic) for part in parts if not part.is_group]
    group = " ".join(filter(None, (sex, age, " and ".join(others))))
    theme = f"{topic.theme} by age" if age else topic.theme
    if topic.of_group:
        return topic._replace(subject=topic.of_group.format(group=group), theme=theme)
    return topic._replace(subject=_among(topic.subject, sex, group), theme=theme)


def _among(subject: str, sex: str, group: str) -> str:
    """Where people are counted, the group's words go with their noun: "female pupils aged 16"."""
    counted = subject.removeprefix("the number of ").removeprefix("the share of ")
    core, head = core_of(counted), head_of(counted)
    if counted == subject or not _PEOPLE.fullmatch(head) or " aged " in counted:
        return f"{subject} among {group}"
    if head in ("persons", "people"):
        return subject.replace(core, core.removesuffix(head) + group, 1)
    adjective = {"men": "male ", "boys": "male ", "women": "female ", "girls": "female "}
    return subject.replace(core, adjective.get(sex, "") + core + group.removeprefix(sex), 1)


class Product(NamedTuple):
    subject: str
    theme: str


def name_product(part: Facet, *, is_2018: bool) -> Product:
    """A known label decides, for the two editions of COICOP give some codes different meanings."""
    text = re.sub(r"^HICP - | \(HICP=.*\)$|^\d[\d.]*[a-z]? ", "", part.text)
    if known := _by_label(is_2018).get(key := heading_key(text)) or _by_label(not is_2018).get(key):
        return known
    match = _CODE.match(part.code) if part.kind is HeadingKind.COICOP else None
    number = match[1].replace(".", "") if match else ""
    if known := _by_code(is_2018).get(number):
        return known
    theme = _themes(is_2018).get(number[:2], "")
    if number and _CODE.fullmatch(text):
        return Product(f"prices in COICOP group {number}", theme or "Other goods and services")
    if text.isupper() or not is_plain(text):
        return Product(f"prices{_in_categories([text])}", theme or text)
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
