"""Dealing pairs to a reviewer, and storing what the pair card sends back."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import groupby, islice
from typing import Any

from core.cognates.ranking import Candidate, Ranking
from core.cognates.verdicts import Pair, Verdict, pair_of
from core.review.decisions import Decision, own_decision
from core.review.queue import Order
from db.review import card_leases, decisions
from db.review.suggestions import suggested_pairs
from db.store import Store
from kinword.cognates.browsing import UNDECIDED, Filter, browse, ranking_in_use, with_pairs
from kinword.review.dealing import HAND_SIZE, RECENT_ANSWERS, leased_hand
from kinword.review.queues import queued


class Queue(StrEnum):
    """Each `Order` of the ranking, and two lists of pairs that come from elsewhere."""

    ROOTS = "roots"
    INHERITED = "inherited"
    DRIFTED = "drifted"
    LIKELY = "likely"
    INFORMATIVE = "informative"
    SECOND_OPINION = "second"
    SUGGESTED = "suggested"


def deal(
    store: Store,
    reviewer: str,
    languages: tuple[str, str],
    ranking: Ranking,
    queue: Queue,
    *,
    skipped: Collection[Pair] = (),
) -> list[Candidate]:
    """The reviewer's next cards, which nobody else is dealt unless for a second opinion."""
    standing = decisions.standing(store, *languages)
    if queue is Queue.SECOND_OPINION:
        unseen = (
            p for p, s in standing.items() if reviewer not in s.by_author and p not in skipped
        )
        return _listed(store, languages[0], ranking, list(islice(unseen, HAND_SIZE)))

    def cards(is_free: Callable[[Pair], bool]) -> Iterable[Candidate]:
        if queue is not Queue.SUGGESTED:
            return queued(store, *languages, Order(queue), is_free=is_free, skipped=len(skipped))
        suggested = (pair_of(*pair) for pair in suggested_pairs(store, *languages))
        free = (pair for pair in suggested if pair not in standing and is_free(pair))
        return _listed(store, languages[0], ranking, list(islice(free, HAND_SIZE)))

    return leased_hand(store, reviewer, cards, words=lambda c: (c.a, c.b), skipped=skipped)


def deliver(store: Store, outbox: Iterable[Mapping[str, Any]]) -> None:
    """Store the card's decisions and undoings, in order. Delivering one again does nothing."""
    for undoing, actions in groupby(outbox, key=lambda action: "undoes" in action):
        if undoing:
            for action in actions:
                decisions.undo(store, str(action["undoes"]))
        else:
            decisions.record(store, [_decision(store, action) for action in actions])


def recent_decisions(store: Store, reviewer: str, a: str, b: str) -> list[Decision]:
    """Those that the card lists for editing, newest first."""
    return decisions.recent(store, reviewer, a, b, limit=RECENT_ANSWERS)


def _decision(store: Store, action: Mapping[str, Any]) -> Decision:
    """A changed verdict keeps its citation and other details, which the card does not show.

    Only the list of recent decisions shows the note, so only an edit there can empty it.
    """
    pair = int(action["a"]), int(action["b"])
    own = own_decision(decisions.standing(store), pair, str(action["author"]))
    revised = own.revised(Verdict(action["verdict"]))
    note = str(action["note"]) if action["note"] or action.get("edits_note") else own.note
    return replace(revised, note=note, uid=str(action["uid"]))


def _listed(
    store: Store, language: str, ranking: Ranking, pairs: Sequence[Pair]
) -> list[Candidate]:
    listed = with_pairs(store, language, ranking.only(ranking.among(pairs)), pairs)
    return [listed[place] for place in range(len(listed))]


def undecided(
    store: Store, a: str, b: str, reviewer: str, *, text: str = "", limit: int
) -> list[Candidate] | None:
    """The likeliest undecided pairs that no colleague has leased, or None without a ranking."""
    ranking = ranking_in_use(store, a, b)
    if ranking is None:
        return None
    held = card_leases.leased_to_others(store, reviewer)
    wanted = Filter(search=text.strip(), verdict=UNDECIDED)
    found = browse(store, a, b, ranking, wanted, limit=limit + len(held)).candidates
    return [c for c in found if pair_of(c.a, c.b) not in held][:limit]
