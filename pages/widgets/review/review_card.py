"""The server's side of the keyboard card. review_card.js is the browser's side.

The browser holds a hand of cards, so the next one shows at once, and keeps each decision in an
outbox until its uid comes back as acknowledged. A decision names its pair, never "this card".
"""

from pathlib import Path
from typing import Any

import streamlit as st

from core.cognates.verdicts import pair_of
from kinword.cognates.browsing import job_in_use, ranking_in_use
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import fine_tune_if_due
from kinword.jobs import Lane
from kinword.lexicon import queries as lexicon
from kinword.review.cards import cards, explained
from kinword.review.lessons import last_lesson
from kinword.review.queues import WHEN_EMPTY
from kinword.review.reviewing import Queue, deal, deliver, recent_decisions, release_cards
from pages.widgets.cognates.cards import CARD_STYLE, card_html
from pages.widgets.shared.session import store

_KEY = "review_card"
_NONE_LEFT = "No cards are left in this queue. Choose another queue or other languages."
_WHEN_EMPTY: dict[str, str] = {
    **{str(order): text for order, text in WHEN_EMPTY.items()},
    Queue.SECOND_OPINION: "No cards. Pairs come here when a colleague has decided them before you.",
    Queue.SUGGESTED: "No cards. Pairs come here from the Parallel text tab of the Forms page.",
}
_HTML, _CSS, _JS = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
    for suffix in (".html", ".css", ".js")
)
_CSS += CARD_STYLE.read_text(encoding="utf-8")


def review_card(a: str, b: str, queue: Queue, reviewer: str) -> None:
    job = job_in_use(store(), a, b)
    acknowledged = _receive(job)
    if (former := st.session_state.get("dealt_to", reviewer)) != reviewer:
        # Or whoever corrects their name would lose the best cards to their former self.
        release_cards(store(), former)
    st.session_state.dealt_to = reviewer
    # Read before the cards, so that a run which ends meanwhile is asked about once more.
    latest = job.latest(store())
    data = {
        "store": store().identity,
        "reviewer": reviewer,
        "queue": f"{a} {b} {queue} {reviewer}",
        "empty": _WHEN_EMPTY.get(queue, _NONE_LEFT),
        "acknowledged": acknowledged,
        "recent": _recent(a, b, reviewer),
        "cards": _hand(a, b, queue, reviewer, job.model),
        "learning": bool(latest and latest.is_unfinished and latest.lane is Lane.FINE_TUNING),
        "lesson": _lesson_lines(a, b),
    }
    component = st.components.v2.component(_KEY, html=_HTML, css=_CSS, js=_JS)
    component(key=_KEY, data=data, on_post_change=lambda: None)


def _hand(a: str, b: str, queue: Queue, reviewer: str, model: str) -> list[dict[str, Any]]:
    ranking, skipped = ranking_in_use(store(), a, b), st.session_state.get("skipped", ())
    hand = deal(store(), reviewer, (a, b), ranking, queue, skipped=skipped) if ranking else []
    return [
        {"a": card.a.id, "b": card.b.id, "html": card_html(card, model)}
        for card in explained(store(), cards(store(), hand), model)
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


def _receive(job: RankingJob) -> list[str]:
    """Store what the browser has posted, and return the uids that it may now forget."""
    post = st.session_state.get(_KEY, {}).get("post")
    if not post or post["store"] != store().identity:
        return []
    uids = [action["uid"] for action in post["outbox"]]
    if uids != st.session_state.get("delivered"):
        deliver(store(), post["outbox"])
        st.session_state.delivered = uids
        fine_tune_if_due(store(), job)
    # The card forgets its skips when the user leaves the page, so it only reports changes.
    skipped = st.session_state.setdefault("skipped", set())
    for a, b, is_skipped in post["skips"]:
        (skipped.add if is_skipped else skipped.discard)(pair_of(a, b))
    return uids


def _recent(a: str, b: str, reviewer: str) -> list[dict[str, Any]]:
    recent = recent_decisions(store(), reviewer, a, b)
    found = lexicon.words_by_id(store(), {word for d in recent for word in d.pair}, glosses=False)
    rows = []
    for d in recent:
        both = sorted((found[d.a], found[d.b]), key=lambda word: word.language != a)
        row = {name: getattr(d, name) for name in ("uid", "a", "b", "verdict", "note")}
        rows.append(row | {"words": [word.headword for word in both]})
    return rows
