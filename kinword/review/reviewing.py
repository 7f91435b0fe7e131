"""Dealing cards to a reviewer, and storing what the review card sends back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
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
from kinword.review.queues import queued

HAND_SIZE = 30
"""Enough cards for the quickest typist to go on while the server answers. A judgement."""
_RECENT = 8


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
    taken = card_leases.leased_to_others(store, reviewer)

    def is_open(pair: Pair) -> bool:
        return pair not in standing and pair not in taken and pair not in skipped

    if queue is Queue.SUGGESTED:
        suggested = filter(is_open, (pair_of(*p) for p in suggested_pairs(store, *languages)))
        hand = _listed(store, languages[0], ranking, list(islice(suggested, HAND_SIZE)))
    else:
        cards = queued(store, *languages, Order(queue), is_free=is_open, skipped=len(skipped))
        hand = list(islice(cards, HAND_SIZE))
    granted = set(card_leases.acquire(store, reviewer, [(card.a, card.b) for card in hand]))
    if len(granted) < len(hand):  # A colleague was dealt some at the same moment.
        return deal(store, reviewer, languages, ranking, queue, skipped=skipped)
    return hand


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
    return decisions.recent(store, reviewer, a, b, limit=_RECENT)


def release_cards(store: Store, reviewer: str) -> None:
    card_leases.release(store, reviewer)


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
