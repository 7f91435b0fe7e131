"""Narrowing a topic down to a product, an industry or a group of people."""

import re
from collections.abc import Sequence
from functools import lru_cache

from core.tables.labels.categories import in_categories, is_quoted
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
from core.tables.labels.products import name_product
from core.tables.labels.topics import AN_AVERAGE, UNNAMED, SeriesTopic
from core.tables.labels.units import REAL, Measurement
from core.tables.labels.vocabulary import CACHED_LABELS, capitalised
from core.tables.readers.headings import HeadingKind, kind_of

_OF_SOMETHING = re.compile(
    r"\b(?:price|value|volume|size|sale|turnover|weight|emission|\w\wport)s?$"
)
_A_FIELD = re.compile(r"industr|sector|market|settlement|residence type", re.IGNORECASE)
_CHILDREN = re.compile(r"^(?:under |aged (?:\d+ to )?)(?:one|1[0-5]|\d)$")
_PEOPLE = re.compile(
    r"persons|people|(?:resident|employee|worker|student|pupil|graduate|\w*migrant|patient)s"
)
_OF_SEX = {"men": "male", "boys": "male", "women": "female", "girls": "female"}
_AS_CHILDREN = {"men": "boys", "women": "girls", "people": "children"}
TOTAL_WORD = re.compile(r"^total,? |,? (?:in )?total$", re.IGNORECASE)


def narrowed(topic: SeriesTopic, parts: Sequence[Facet], *, is_coicop_2018: bool) -> SeriesTopic:
    """The topic, with a subject and a theme that cover only the given parts of it.

    A part that has no place in the noun phrase follows it as a category in quotation marks.
    """
    of_people = [part for part in parts if _of_people(part, topic)]
    whole, following = topic, []
    for part in (part for part in parts if part not in of_people):
        theme = capitalised(part.name.strip("“”").removeprefix("the "))
        is_product = part.kind is not HeadingKind.INDUSTRY and not is_modifier(part.text.lower())
        if whole.subject == "consumer prices" and (is_product or part.kind is HeadingKind.COICOP):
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


def part_name(part: Facet, subject: str) -> str:
    """What the part is called beside its siblings. Among the newborn, "men" are boys."""
    is_young = part.is_group and re.search(r"\b(?:boys|girls|(?:fe)?male births)\b", subject)
    return _AS_CHILDREN.get(part.name, part.name) if is_young else part.name


def _is_said(part: Facet, subject: str, parts: Sequence[Facet]) -> bool:
    """Whether it holds for the whole table, and the subject or another part has all its words."""
    if part.name == "industries" and "industrial " in subject:
        return True
    if not (part.is_alone and (words := content_words(part.text))):
        return False
    is_in_subject = words <= content_words(subject) and not is_list(subject)
    return is_in_subject or any(words < content_words(other.text) for other in parts)


def within(topic: SeriesTopic, scope: str) -> SeriesTopic:
    """The topic with the field that a table's title confines it to."""
    name = as_subject(scope)
    if topic.subject.startswith(UNNAMED) or content_words(name) <= content_words(topic.subject):
        return topic
    if can_follow_noun(scope) and scope[0].islower():
        return topic._replace(subject=f"{topic.subject} {scope}", of_group="")
    link = "in" if not looks_plural(name) else "among" if topic.is_sum else "for"
    link = "of" if _OF_SOMETHING.search(core_of(topic.subject)) else link
    return topic._replace(subject=f"{topic.subject} {link} {name}", of_group="")


def with_statistic(topic: SeriesTopic, words: Sequence[str], title: str) -> SeriesTopic:
    """The topic with the title's "average" or "weekly", if it is what the title has them of."""
    missing = " ".join(word for word in words if word not in topic.subject.lower().split())
    if not missing or _measured(title.partition(",")[0]) != _measured(topic.subject):
        return topic
    subject = re.sub(r"^(?:the )?", rf"\g<0>{missing} ", topic.subject, count=1)
    return topic._replace(subject=subject, of_group="", is_sum=False, counts_people=False)


def _measured(phrase: str) -> tuple[bool, frozenset[str]]:
    """Whether it is a number of things, and its head noun."""
    _, counts, rest = phrase.lower().rpartition("number of ")
    return bool(counts), content_words(head_of(rest))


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
    is_nominal = measurement.basis and measurement.basis != REAL
    basis = f" {measurement.basis}" if is_nominal and re.match(r"{}(?! as )", phrase) else ""
    if measurement.is_auxiliary:
        subject = subject.removeprefix("prices of ")
    if "as a share" in phrase:
        subject = subject.removeprefix("the number of ")
    own_words = "" if topic.is_sum else subject
    is_sum = topic.is_sum or measurement.unit == "people" or measurement.scale > 1
    return topic._replace(
        subject=phrase.replace("{}", subject) + basis,
        is_plural=topic.is_plural and phrase.startswith("{}"),
        is_price=topic.is_price and phrase == "{}",
        is_sum=is_sum and not AN_AVERAGE.search(f"{phrase} {measurement.unit} {own_words}"),
    )


@lru_cache(maxsize=CACHED_LABELS)
def _in_place_of_noun(subject: str, part: Facet) -> str:
    """The subject, if the part is a kind of what it names: "temporary employees aged 15-74"."""
    if part.is_alone and part.text == "Mean" and "average" in subject:
        return subject
    if part.is_alone and (adjective := _as_adjective(part, subject)):
        return qualified(subject, adjective)
    if not part.says_total and content_words(part.text).isdisjoint(content_words(subject)):
        return ""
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


def _as_adjective(part: Facet, subject: str) -> str:
    """The label if it is one, or its bracket if the rest of it only repeats the subject."""
    words, _, aside = mid_sentence(part.text).removesuffix(")").partition(" (")
    if aside:
        return aside if content_words(words) <= content_words(core_of(subject)) else ""
    return words if is_modifier(words) and is_english(words) and words != "other" else ""


def _after_noun(topic: SeriesTopic, parts: Sequence[Facet]) -> str:
    """One part may follow a preposition. Several, or one that fits none, are categories."""
    if len(parts) != 1:
        return in_categories([part.name for part in parts]) if parts else ""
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
    is_group = (part.kind or kind_of(part.heading)) in (HeadingKind.SEX, HeadingKind.AGE)
    is_clumsy = "of" in used or topic.counts_people or content_words(name) & content_words(subject)
    is_taken = is_group or link in used or (link == "for" and is_clumsy)
    return in_categories([name]) if is_taken or is_quoted(name) else f" {link} {name}"


def _of_people(part: Facet, topic: SeriesTopic) -> str:
    """The words that the part adds to a group of people, if it is certain to describe one."""
    if part.is_group:
        return part.text
    if not topic.counts_people:
        return ""
    text = mid_sentence(part.text)
    if is_plain(text) and is_modifier(text) and (" " in text or text.endswith("ed")):
        return f"who are {text}"
    return text if is_plain(text) and can_follow_noun(text) else ""


def _with_group(topic: SeriesTopic, parts: Sequence[Facet]) -> SeriesTopic:
    groups = {part.kind: part.text for part in parts if part.is_group}
    sex, age = groups.get(HeadingKind.SEX, "people"), groups.get(HeadingKind.AGE, "")
    if topic.subject.endswith("births") and sex in _OF_SEX:  # The sex is the child's, the age not.
        topic, sex = topic._replace(subject=qualified(topic.subject, _OF_SEX[sex])), "people"
        if len(parts) == 1:
            return topic
    if topic.subject == "life expectancy" and re.fullmatch(r"aged \d+", age):
        topic, age = topic._replace(subject=f"life expectancy at {age.replace('aged', 'age')}"), ""
        if len(parts) == 1:
            return topic
    if topic.subject == "infant mortality" or _CHILDREN.search(age):
        sex = _AS_CHILDREN.get(sex, sex)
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
    named = f"{_OF_SEX.get(sex, '')} {core}".lstrip()
    return subject.replace(core, named + group.removeprefix(sex), 1)
