"""The server's side of a hand of cards, of any kind. hand.js is the browser's side.

The browser holds the hand, so the next card shows at once, and keeps each answer in an outbox
until its uid comes back as acknowledged. An answer names its words, never "this card".
"""

from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

import streamlit as st

from core.cognates.verdicts import Pair
from kinword.etymology.root_answers import deliver_roots
from kinword.review.dealing import pairs_among, release_cards
from kinword.review.reviewing import deliver
from pages.widgets.shared.components import component
from pages.widgets.shared.session import store

PAIR_CARD, ROOT_CARD = "review_card", "root_card"


@dataclass(frozen=True)
class Hand:
    """`kind` names the card's .html, .css and .js in this folder, which build on hand.*."""

    kind: str
    reviewer: str
    styles: tuple[Path, ...] = ()

    @property
    def skipped(self) -> set[Pair]:
        skipped: set[Pair] = st.session_state.setdefault(f"{self.kind} skipped", set())
        return skipped

    def receive(self) -> bool:
        """Store what the browser has posted, and tell whether it held anything new."""
        if (former := st.session_state.get("dealt_to", self.reviewer)) != self.reviewer:
            # Or whoever corrects their name would lose the best cards to their former self.
            release_cards(store(), former)
        st.session_state.dealt_to = self.reviewer
        post = self._post()
        # The card forgets its skips when the user leaves the page, so it only reports changes.
        for words, is_skipped in post["skips"]:
            change = self.skipped.update if is_skipped else self.skipped.difference_update
            change(pairs_among(words))
        uids = [action["uid"] for action in post["outbox"]]
        if not uids or uids == st.session_state.get("delivered"):
            return False
        st.session_state.refusals = _delivered(post["outbox"])
        st.session_state.delivered = uids
        return True

    def show(self, queue: str, **data: Any) -> None:
        """Call `receive` first. A new `queue` starts the browser's hand afresh.

        `data` has the `cards` and the `recent` answers, each with the ids of its `words`, and
        the text for an `empty` hand.
        """
        uids = [action["uid"] for action in self._post()["outbox"]]
        refusals = st.session_state.get("refusals", {})
        data |= {
            "kind": self.kind,
            "store": store().identity,
            "reviewer": self.reviewer,
            "queue": f"{queue} {self.reviewer}",
            "acknowledged": uids,
            "refusals": {uid: text for uid, text in refusals.items() if uid in uids},
        }
        show = component(self.kind, **_sources(self.kind, self.styles))
        show(key=self.kind, data=data, on_post_change=lambda: None)

    def _post(self) -> dict[str, Any]:
        post = st.session_state.get(self.kind, {}).get("post")
        return post if post and post["store"] == store().identity else {"outbox": [], "skips": []}


def _delivered(outbox: list[dict[str, Any]]) -> dict[str, str]:
    """There is one outbox, so either card stores what the other had left unsent."""
    refusals: dict[str, str] = {}
    for is_root, actions in groupby(outbox, key=lambda action: action.get("kind") == ROOT_CARD):
        if is_root:
            refusals |= deliver_roots(store(), actions)
        else:
            deliver(store(), actions)
    return refusals


@cache
def _sources(kind: str, styles: tuple[Path, ...]) -> dict[str, Any]:
    shared, own = Path(__file__), Path(__file__).with_name(kind)
    files = {
        "html": [own.with_suffix(".html")],
        "css": [shared.with_suffix(".css"), own.with_suffix(".css"), *styles],
        "js": [shared.with_suffix(".js"), own.with_suffix(".js")],
    }
    return {
        part: "\n".join(path.read_text(encoding="utf-8") for path in paths)
        for part, paths in files.items()
    }
