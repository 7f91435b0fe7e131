"""A draft as its editor arranges it, and the report that results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.errors import KinwordError
from core.io.word_documents import xml_text
from core.news.facts.fact import Fact, Value, figure_id
from core.news.planners.outline import Outline
from core.news.report import Report, Sentence
from core.news.rewording import FixedClause, Slot, reworded
from core.news.wording.discourse import Clause
from core.news.wording.language import language
from core.news.wording.narrator import fact_text
from core.news.writing import report_of

_LONGEST_SENTENCE = 2000


@dataclass(frozen=True, slots=True)
class DraftLine:
    """A sentence by its facts' keys. `text` is the editor's, or None for Kinword to word it.

    `is_typed` means that the editor has just written or confirmed the text, which then rests on
    today's figures. Any other rewritten sentence keeps the cells that it was written from.
    """

    facts: tuple[str, ...] = ()
    text: str | None = None
    is_typed: bool = False


@dataclass(frozen=True, slots=True)
class Arrangement:
    headline: DraftLine
    paragraphs: tuple[tuple[DraftLine, ...], ...]


def arrangement_of(report: Report) -> Arrangement:
    """A line for each sentence. One that only sets a figure up stands for that figure's value."""

    def line(sentence: Sentence, later: Sequence[Sentence]) -> DraftLine:
        if sentence.original is not None:
            return DraftLine(sentence.facts, sentence.text)
        own = tuple(key for key in sentence.facts if not any(key in s.facts for s in later))
        return DraftLine(own or tuple(key.partition("-")[0] for key in sentence.facts[:1]))

    paragraphs = (
        tuple(line(sentence, each[number + 1 :]) for number, sentence in enumerate(each))
        for each in report.paragraphs
    )
    return Arrangement(line(report.headline, ()), tuple(paragraphs))


def facts_of(outline: Outline) -> dict[str, Fact]:
    """By key: the pool's facts, and the plain value of each of their figures."""
    facts = {key: candidate.fact for key, candidate in outline.pool.items()}
    return {figure_id(f.figure): replace(f, detail=Value()) for f in facts.values()} | facts


def plain_wording(keys: Sequence[str], facts: Mapping[str, Fact]) -> str | None:
    """The facts out of context, each text once. None unless there are some and all are known."""
    if not keys or not all(key in facts for key in keys):
        return None
    own = [facts[key] for key in keys]
    stated = {fact.figure for fact in own if not isinstance(fact.detail, Value)}
    telling = (f for f in own if not (isinstance(f.detail, Value) and f.figure in stated))
    return " ".join(dict.fromkeys(map(fact_text, telling)))


def edited(earlier: Report, wanted: Arrangement, outline: Outline) -> Report:
    """Kinword's own sentences are worded afresh for their places, in the editor's order.

    A sentence of `earlier` whose facts the pool lacks cannot be, and is kept word for word.
    """
    facts, known = facts_of(outline), _by_line(earlier)
    paragraphs = _tidied(wanted.paragraphs, facts, known)
    slots = [
        [Slot(tuple(facts[key] for key in line.facts if key in facts), line.text) for line in each]
        for each in paragraphs
    ]
    clauses = reworded(slots, outline, language())
    with_facts = list(filter(None, ([c for c in each if c.facts] for each in clauses)))
    fresh = report_of(with_facts, outline, earlier.planner, language()) if with_facts else earlier
    worded = fresh.sentences
    rewritten = (line for each in paragraphs for line in each if line.text is not None)

    def sentence(clause: Clause) -> Sentence:
        own = next(worded) if clause.facts else Sentence("", ())
        if not isinstance(clause, FixedClause):
            return own
        line = next(rewritten)
        return _rewritten(line, own, known.get(line.facts), facts)

    body = tuple(tuple(map(sentence, each)) for each in clauses)
    headline = fresh.headline
    if text := _one_line(wanted.headline.text):
        line = DraftLine(headline.facts, text, wanted.headline.is_typed)
        headline = _rewritten(line, headline, earlier.headline, facts)
    return replace(fresh, headline=headline, paragraphs=body)


def _by_line(report: Report) -> dict[tuple[str, ...], Sentence]:
    """By their lines' facts. One that tells a value goes before one that only sets it up."""
    keys = (line.facts for paragraph in arrangement_of(report).paragraphs for line in paragraph)
    pairs = zip(keys, report.sentences, strict=True)
    return dict(sorted(pairs, key=lambda pair: set(pair[0]) <= set(pair[1].facts)))


def _tidied(
    paragraphs: Sequence[Sequence[DraftLine]],
    facts: Mapping[str, Fact],
    known: Mapping[tuple[str, ...], Sentence],
) -> list[list[DraftLine]]:
    """Without empty lines and paragraphs, and with no fact that Kinword would tell twice."""
    told = {key for each in paragraphs for line in each if line.text for key in line.facts}

    def tidy(line: DraftLine) -> DraftLine | None:
        if line.text is not None:
            return replace(line, text=text) if (text := _one_line(line.text)) else None
        if (was := known.get(line.facts)) and facts.keys().isdisjoint(line.facts):
            return DraftLine(line.facts, was.text)
        if was and not set(line.facts) <= set(was.facts):
            return None  # It only set a figure up, and is written again wherever that is needed.
        new = tuple(key for key in dict.fromkeys(line.facts) if key in facts and key not in told)
        told.update(new)
        return DraftLine(new) if new else None

    kept = list(filter(None, (list(filter(None, map(tidy, each))) for each in paragraphs)))
    if not kept:
        raise KinwordError("A draft needs at least one sentence. Add a fact first.")
    return kept


def _rewritten(
    line: DraftLine, fresh: Sentence, earlier: Sentence | None, facts: Mapping[str, Fact]
) -> Sentence:
    """`fresh` has today's cells for the line's facts, as far as the pool has them."""
    if earlier and earlier.text == line.text and not line.is_typed:
        return replace(earlier, is_frozen=earlier.original is None)
    source = fresh if fresh.cells or not earlier else earlier
    known = [key for key in line.facts if key in facts]
    original = plain_wording(known, facts) or source.original or source.text
    return Sentence(line.text or "", source.cells, source.arithmetic, line.facts, original)


def _one_line(text: str | None) -> str:
    if len(text or "") > _LONGEST_SENTENCE:
        raise KinwordError(f"A sentence can have {_LONGEST_SENTENCE:,} characters. Shorten it.")
    return " ".join(xml_text(text or "").split())
