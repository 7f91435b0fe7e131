"""What an editor must check in a draft: their own numbers, and what a new version has changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from core.news.editing import facts_of, plain_wording
from core.news.facts.fact import Fact
from core.news.number_check import unsupported_numbers
from core.news.planners.outline import Outline
from core.news.report import Report, Sentence
from core.news.revisions import changes_of_meaning, revisions
from core.news.wording.language import language
from core.tables.table import Table

_CELLS_LISTED = 4
_FROZEN = "Kinword no longer finds its facts, so it has not been worded for its place."


@dataclass(frozen=True, slots=True)
class SentenceMark:
    """`numbers` are as the editor wrote them. `reasons` are sentences, and cover those too."""

    numbers: tuple[str, ...]
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TableFacts:
    """A version of a table, with the facts that it gives for a draft's brief."""

    table: Table
    facts: Mapping[str, Fact]

    @classmethod
    def of(cls, table: Table, outline: Outline | None) -> "TableFacts":
        return cls(table, facts_of(outline) if outline else {})


def marks(report: Report, then: TableFacts, now: TableFacts) -> dict[Sentence, SentenceMark]:
    """`then` is the draft's own version of the table, and `now` the latest."""
    found = {}
    for sentence in (report.headline, *report.sentences):
        sources = [sentence, *report.sentences] if sentence is report.headline else [sentence]
        numbers = []
        if sentence.original is not None:
            numbers = unsupported_numbers(sentence.text, sources, then.table, language())
        reasons = [f"Its cells do not give {language().listed(numbers)}."] if numbers else []
        if sentence.is_frozen:
            reasons.append(_FROZEN)
        if then.table is not now.table or sentence.original is not None:
            reasons += _outdated(sentence, then, now, is_headline=sentence is report.headline)
        if reasons:
            found[sentence] = SentenceMark(tuple(numbers), tuple(reasons))
    return found


def noted(report: Report, found: Mapping[Sentence, SentenceMark]) -> Report:
    """The report as it is exported: each mark is one of its first notes."""
    notes = (f"Check before publishing: “{s.text}” {' '.join(found[s].reasons)}" for s in found)
    return replace(report, notes=(*notes, *report.notes))


def _outdated(
    sentence: Sentence, then: TableFacts, now: TableFacts, *, is_headline: bool
) -> list[str]:
    """Kinword's own sentence holds if its facts read the same, whatever became of its cells."""
    before = sentence.original or plain_wording(sentence.facts, then.facts)
    today = plain_wording(sentence.facts, now.facts) if before else None
    if today and today == before and sentence.original is None and not is_headline:
        return []
    reading = [f"The table now says: “{today}”"] if today and today != before else []
    meanings = changes_of_meaning(sentence, then.table, now.table)
    return [*reading, *meanings, *_revised(sentence, now.table)]


def _revised(sentence: Sentence, table: Table) -> Iterator[str]:
    found = revisions(sentence, table)
    yield from map(str, found[:_CELLS_LISTED])
    if len(found) > _CELLS_LISTED:
        yield f"Other cells revised: {len(found) - _CELLS_LISTED:,}."
