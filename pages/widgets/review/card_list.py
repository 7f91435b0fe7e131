"""Cards with a button for each verdict. card_list.js is the browser's side.

They are one component, since a browser takes longer to draw thirty of Streamlit's own buttons
than the server takes to search.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core.cognates.verdicts import Verdict, pair_of
from core.review.decisions import own_decision
from kinword.review.actions import Decide
from kinword.review.cards import Card
from pages.widgets.cognates.cards import CARD_STYLE, card_html
from pages.widgets.review.deciding import show_details
from pages.widgets.review.pair_table import ASK_NAME
from pages.widgets.shared.actions import alternative_callbacks
from pages.widgets.shared.components import component
from pages.widgets.shared.session import reviewer_if_named

_KEY = "card_list"
_HTML = '<div class="cards"></div>'
_CSS, _JS = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js")
)
_CSS += CARD_STYLE.read_text(encoding="utf-8")


def card_list(cards: Sequence[Card], model: str) -> None:
    """The user's own verdict is filled in. Pressing it again does nothing."""
    author = reviewer_if_named()
    # A press names its pair, so one that is on its way cannot land on another.
    callbacks = {key: call for card in cards for key, call in _callbacks(card, author).items()}

    def decide() -> None:
        if author and (callback := callbacks.get(st.session_state[_KEY].get("press"))):
            callback()

    show = component(_KEY, html=_HTML, css=_CSS, js=_JS)
    data = [_shown(card, model, author) for card in cards]
    sent = show(key=_KEY, data=data, on_press_change=decide, on_details_change=lambda: None)
    for card in cards:
        if sent.get("details") == _name(card):
            show_details(card.a, card.b)


def _name(card: Card) -> str:
    return f"{card.a.id} {card.b.id}"


def _callbacks(card: Card, author: str) -> dict[str, Callable[[], None]]:
    verdicts = [*Verdict, None]
    actions = [Decide(author, ((card.a.id, card.b.id),), verdict) for verdict in verdicts]
    keys = (f"{_name(card)} {verdict or 'withdraw'}" for verdict in verdicts)
    return dict(zip(keys, alternative_callbacks(actions), strict=True))


def _shown(card: Card, model: str, author: str) -> dict[str, Any]:
    pair, standing = pair_of(card.a.id, card.b.id), card.standing
    said = (
        f"{d.author}: {d.verdict}" + (f" ({d.note})" if d.note else "")
        for d in (standing.decisions if standing else ())
    )
    return {
        "name": _name(card),
        "html": card_html(card, model),
        "own": own_decision({pair: standing} if standing else {}, pair, author).verdict,
        "said": "; ".join(said) or ("" if author else ASK_NAME),
        "named": bool(author),
    }
