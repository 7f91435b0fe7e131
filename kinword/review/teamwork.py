"""Where pairs stand, and searching the log."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from core.cognates.verdicts import Pair, Verdict
from core.review.decisions import TEXT_FIELDS, Decision, Standing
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
        return "holds" if decision in standing.upheld else "overruled"
    if state.decisions.is_undone(decision):
        return "undone"
    if decision.is_left_out:
        return "replaced" if standing else "holds"
    return "replaced" if decision.verdict else "withdrawal"
