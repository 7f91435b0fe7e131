"""Storing what the root card sends back. Each answer is one save, so one undo takes it back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

import msgspec

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.etymology.root_answer import RootAnswer
from core.lexicon.entries import Word
from core.review.decisions import LEFT_OUT, Decision
from db.etymology.saves import is_saved
from db.lexicon.words import words_by_id
from db.review import decisions
from db.store import Store
from kinword.etymology.etymons import etymons, save_etymons, undo_save
from kinword.etymology.root_cards import fellow_members
from kinword.review.dealing import RECENT_ANSWERS
from kinword.review.state import review_state

# Before a card's uid in the name of its save, which tells its decisions from other batches.
_PREFIX = "root card "


@dataclass(frozen=True, slots=True)
class AnsweredRoot:
    """`words` are those that got a verdict, or else those that were left out."""

    uid: str
    words: list[Word]
    outcome: str


def deliver_roots(store: Store, outbox: Iterable[Mapping[str, Any]]) -> dict[str, str]:
    """Store the answers and undoings, in order. Delivering one again does nothing.

    Returns a message for the uid of each that was refused. Those change nothing.
    """
    refusals = {}
    for action in outbox:
        try:
            if "undoes" in action:
                undo_save(store, f"{_PREFIX}{action['undoes']}")
            elif not is_saved(store, f"{_PREFIX}{action['uid']}"):
                _save(store, msgspec.convert(action, RootAnswer, str_keys=True))
        except KinwordError as error:
            refusals[action["uid"]] = str(error)
    return refusals


def recent_roots(store: Store, reviewer: str) -> list[AnsweredRoot]:
    """The reviewer's answers that have not been undone, newest first."""
    state = review_state(store)
    own = (d for d in reversed(state.decisions.log) if d.author == reviewer)
    of_cards = (d for d in own if d.batch.startswith(_PREFIX) and not state.decisions.is_undone(d))
    saves = islice(groupby(of_cards, key=lambda decision: decision.batch), RECENT_ANSWERS)
    return [_answered(batch, list(lines), state.words) for batch, lines in saves]


def _save(store: Store, answer: RootAnswer) -> None:
    words, standings = words_by_id(store, answer.ids), decisions.standing(store)
    etymon = answer.etymon(words)
    lines = [
        *(
            Decision(*pair, Verdict.UNRELATED, answer.author, answer.note)
            for pair in answer.unrelated_pairs()
        ),
        *(
            Decision(*pair, None, answer.author, LEFT_OUT)
            for pair in answer.left_out_pairs()
            if pair not in standings
        ),
    ]
    try:
        _refuse_if_stale(store, answer, words)
        given = [etymon] if etymon else []
        save_etymons(store, given, answer.author, uid=_PREFIX + answer.uid, decisions=lines)
    except KinwordError as error:
        card = " ~ ".join(words[row.candidates[0]].headword for row in answer.rows)
        note = f" Your note was: {answer.note}" if answer.note else ""
        raise KinwordError(f"The card {card} was not saved. {error}{note}") from error


def _refuse_if_stale(store: Store, answer: RootAnswer, words: Mapping[int, Word]) -> None:
    """Raise if a ticked word's etymon has changed since the card was dealt.

    Saving would then join or overrule etymons that the reviewer has not seen.
    """
    index = etymons(store)
    for word in (ticked.word for ticked in answer.ticked):
        if fellow_members(index, word) != answer.seen.get(word, frozenset()):
            numbers = " and ".join(str(etymon.number) for etymon in index.holding(word))
            authors = {name for s in index.decided([word]).values() for name in s.by_author}
            place = f"is in etymon {numbers}" if numbers else "is in no etymon"
            decided = f" (decided by {', '.join(sorted(authors))})" if authors else ""
            raise KinwordError(
                f"It was out of date: {words[word].headword} {place} now{decided}. "
                "What is still open will be dealt again."
            )


def _answered(batch: str, lines: list[Decision], words: Mapping[int, Word]) -> AnsweredRoot:
    decided = [line for line in lines if line.verdict]
    is_rejected = all(line.verdict is Verdict.UNRELATED for line in decided)
    outcome = "left out" if not decided else "unrelated" if is_rejected else "accepted"
    ids = {word for line in decided or lines for word in line.pair}
    in_order = sorted((words[word] for word in ids), key=lambda word: word.language)
    return AnsweredRoot(batch.removeprefix(_PREFIX), in_order, outcome)
