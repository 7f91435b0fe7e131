"""Deciding on one pair or many, undoing, settling disputes, and searching the log."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from core.cognates.verdicts import Pair, Verdict
from core.review.decisions import TEXT_FIELDS, Decision, Standing, new_uid, own_decision
from core.text.spelling import search_key
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.review.state import ReviewState, words_matching

_text_key = lru_cache(maxsize=1 << 16)(search_key)


@dataclass(frozen=True, slots=True)
class HistoryEntry:
    """A decision in the history, and what has become of it, such as `holds` or `undone`."""

    decision: Decision
    status: str


def standings(store: Store, *languages: str) -> Mapping[Pair, Standing]:
    """Where the decided pairs stand: all, or those between two languages."""
    return decisions.standing(store, *languages)


def decide(store: Store, decision: Decision) -> None:
    decisions.record(store, [decision])


def undo(store: Store, batch: str) -> None:
    decisions.undo_batch(store, batch)


def decide_all(store: Store, author: str, verdicts: Iterable[tuple[Pair, Verdict]]) -> str:
    """Record the verdicts together, and return the batch that undoes them in one step."""
    current, batch = standings(store), new_uid()
    revised = (own_decision(current, pair, author).revised(v) for pair, v in verdicts)
    decisions.record(store, (replace(decision, batch=batch) for decision in revised))
    return batch


def settle(store: Store, author: str, pair: Pair, verdict: Verdict, *, note: str = "") -> str:
    """Overrule the verdicts so far. They stay in the log and in the measure of agreement."""
    own = own_decision(standings(store), pair, author).revised(verdict)
    ruling = replace(own, note=note or own.note, settles=True, batch=new_uid())
    decisions.record(store, [ruling])
    return ruling.batch


def history(
    store: Store,
    state: ReviewState,
    *,
    text: str = "",
    author: str | None = None,
    verdict: Verdict | None = None,
    only_gone: bool = False,
    limit: int,
) -> list[HistoryEntry]:
    """Decisions, newest first. `text` is sought in words, glosses, notes and citations.

    `only_gone` keeps those with a word that no dictionary has any more.
    """
    found = (d for d in reversed(state.decisions.log) if not d.undoes and d.a != d.b)
    found = (d for d in found if author in (None, d.author) and verdict in (None, d.verdict))
    if only_gone:
        gone = words.out_of_use(store)
        found = (d for d in found if d.a in gone or d.b in gone)
    if key := search_key(text):
        matching = words_matching(store, state, text)
        found = (d for d in found if d.a in matching or d.b in matching or _says(d, key))
    return [HistoryEntry(decision, _status(decision, state)) for decision in islice(found, limit)]


def _says(decision: Decision, key: str) -> bool:
    return any(key in _text_key(text) for name in TEXT_FIELDS if (text := getattr(decision, name)))


def _status(decision: Decision, state: ReviewState) -> str:
    standing = state.standings.get(decision.pair)
    if standing and decision in standing.decisions:
        if standing.disputed:
            return "disputed"
        return "holds" if standing.verdict is decision.verdict else "overruled"
    if any(later.undoes == decision.uid for later in state.decisions.logs[decision.pair]):
        return "undone"
    return "replaced" if decision.verdict else "withdrawal"
