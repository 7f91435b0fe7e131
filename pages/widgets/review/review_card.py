"""The server's side of the keyboard card. review_card.js is the browser's side.

The browser holds a hand of cards, so the next one shows at once, and keeps each decision in an
outbox until its uid comes back as acknowledged. A decision names its pair, never "this card".
"""

from pathlib import Path
from typing import Any

import streamlit as st

from core.cognates.verdicts import pair_of
from kinword.cognates.browsing import job_in_use, ranking_in_use
from kinword.lexicon import queries as lexicon
from kinword.review.cards import cards, explained
from kinword.review.reviewing import Queue, deal, deliver, recent_decisions, release_cards
from pages.widgets.cognates.cards import CARD_STYLE, card_html
from pages.widgets.shared.session import store

_KEY = "review_card"
_NONE_LEFT = "No cards are left in this queue. Choose another queue or other languages."
_WHEN_EMPTY = {
    Queue.SECOND_OPINION: "No cards. Pairs come here when a colleague has decided them before you.",
    Queue.SUGGESTED: "No cards. Pairs come here from the Parallel text tab of the Forms page.",
}
_HTML, _CSS, _JS = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8")
    for suffix in (".html", ".css", ".js")
)
_CSS += CARD_STYLE.read_text(encoding="utf-8")


def review_card(a: str, b: str, queue: Queue, reviewer: str) -> None:
    acknowledged = _receive()
    if (former := st.session_state.get("dealt_to", reviewer)) != reviewer:
        # Or whoever corrects their name would lose the best cards to their former self.
        release_cards(store(), former)
    st.session_state.dealt_to = reviewer
    ranking, skipped = ranking_in_use(store(), a, b), st.session_state.get("skipped", ())
    hand = deal(store(), reviewer, (a, b), ranking, queue, skipped=skipped) if ranking else []
    model = job_in_use(store(), a, b).model
    data = {
        "store": store().identity,
        "reviewer": reviewer,
        "queue": f"{a} {b} {queue} {reviewer}",
        "empty": _WHEN_EMPTY.get(queue, _NONE_LEFT),
        "acknowledged": acknowledged,
        "recent": _recent(a, b, reviewer),
        "cards": [
            {"a": card.a.id, "b": card.b.id, "html": card_html(card, model)}
            for card in explained(store(), cards(store(), hand), model)
        ],
    }
    component = st.components.v2.component(_KEY, html=_HTML, css=_CSS, js=_JS)
    component(key=_KEY, data=data, on_post_change=lambda: None)


def _receive() -> list[str]:
    """Store what the browser has posted, and return the uids that it may now forget."""
    post = st.session_state.get(_KEY, {}).get("post")
    if not post or post["store"] != store().identity:
        return []
    uids = [action["uid"] for action in post["outbox"]]
    if uids != st.session_state.get("delivered"):
        deliver(store(), post["outbox"])
        st.session_state.delivered = uids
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
