"""Reports as plans: what each paragraph is about, and what one tells that another leaves out."""

from collections.abc import Iterable, Mapping, Sequence

from core.news.facts.fact import Fact, Value
from core.news.planners.outline import Outline
from core.news.planners.pool import angle_of, tells
from core.news.report import Report, Sentence


def facts_told(sentences: Iterable[Sentence], facts: Mapping[str, Fact]) -> list[Fact]:
    """Each once, without a plain value that another of them states anyway."""
    keys = dict.fromkeys(key for sentence in sentences for key in sentence.facts)
    told = [facts[key] for key in keys if key in facts]
    return [fact for fact in told if not is_implied(fact, told)]


def is_implied(fact: Fact, told: Sequence[Fact]) -> bool:
    return isinstance(fact.detail, Value) and any(t != fact and tells(t, fact) for t in told)


def left_out(told: Sequence[Fact], other: Sequence[Fact]) -> list[Fact]:
    """Those of `told` that `other` lacks."""
    return [fact for fact in told if not any(tells(each, fact) for each in other)]


def headings(report: Report, facts: Mapping[str, Fact], outline: Outline) -> list[str]:
    """The report's outline: for each paragraph, what it is about."""
    told = (facts_told(paragraph, facts) for paragraph in report.paragraphs)
    angles = (dict.fromkeys(angle_of(fact, outline.lead) for fact in each) for each in told)
    return [", ".join(each).capitalize() for each in angles]
