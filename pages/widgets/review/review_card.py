"""The pair card: two words, and the evidence on them."""

from typing import Any

from core.cognates.ranking import Candidate
from kinword.cognates.browsing import job_in_use, ranking_in_use
from kinword.cognates.schedule import fine_tune_if_due
from kinword.jobs import Lane
from kinword.lexicon import queries as lexicon
from kinword.review.cards import cards, explained
from kinword.review.lessons import last_lesson
from kinword.review.queues import WHEN_EMPTY
from kinword.review.reviewing import Queue, deal, recent_decisions
from pages.widgets.cognates.cards import CARD_STYLE, card_html
from pages.widgets.review.hand import PAIR_CARD, Hand
from pages.widgets.shared.session import store

_NONE_LEFT = "No cards are left in this queue. Choose another queue or other languages."
_WHEN_EMPTY: dict[str, str] = {
    **{str(order): text for order, text in WHEN_EMPTY.items()},
    Queue.SECOND_OPINION: "No cards. Pairs come here when a colleague has decided them before you.",
    Queue.SUGGESTED: "No cards. Pairs come here from the Parallel text tab of the Forms page.",
}


def review_card(a: str, b: str, queue: Queue, reviewer: str) -> None:
    hand, job = Hand(PAIR_CARD, reviewer, (CARD_STYLE,)), job_in_use(store(), a, b)
    if hand.receive():
        fine_tune_if_due(store(), job)
    # Read before the cards, so that a run which ends meanwhile is asked about once more.
    latest, ranking = job.latest(store()), ranking_in_use(store(), a, b)
    dealt = deal(store(), reviewer, (a, b), ranking, queue, skipped=hand.skipped) if ranking else []
    hand.show(
        f"{a} {b} {queue}",
        cards=_cards(dealt, job.model),
        empty=_WHEN_EMPTY.get(queue, _NONE_LEFT),
        recent=_recent(a, b, reviewer),
        learning=bool(latest and latest.is_unfinished and latest.lane is Lane.FINE_TUNING),
        lesson=_lesson_lines(a, b),
    )


def _cards(dealt: list[Candidate], model: str) -> list[dict[str, Any]]:
    return [
        {"words": [card.a.id, card.b.id], "html": card_html(card, model)}
        for card in explained(store(), cards(store(), dealt), model)
    ]


def _lesson_lines(a: str, b: str) -> list[tuple[str, str]]:
    """A heading and its text for each thing that the last run learned."""
    lesson = last_lesson(store(), a, b)
    if lesson is None:
        return []
    lines = [("New sound laws", "; ".join(map(str, lesson.laws)))]
    for title, moves in (("Rose", lesson.rose), ("Fell", lesson.fell)):
        texts = (f"{m.a.headword} ~ {m.b.headword} {m.before:.0%} → {m.after:.0%}" for m in moves)
        lines.append((title, "; ".join(texts)))
    return [line for line in lines if line[1]] or [("", "No law is new, and no pair moved far.")]


def _recent(a: str, b: str, reviewer: str) -> list[dict[str, Any]]:
    recent = recent_decisions(store(), reviewer, a, b)
    found = lexicon.words_by_id(store(), {word for d in recent for word in d.pair}, glosses=False)
    rows = []
    for d in recent:
        both = sorted((found[d.a], found[d.b]), key=lambda word: word.language != a)
        row = {name: getattr(d, name) for name in ("uid", "verdict", "note")}
        rows.append(row | {"words": d.pair, "headwords": [word.headword for word in both]})
    return rows
