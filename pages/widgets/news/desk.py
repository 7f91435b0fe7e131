"""The server's side of the desk, where plans stand side by side and are edited in place.

The browser posts a column's whole arrangement, with an id of its own and the revision that it saw.
It posts the next only once that is answered, and keeps both until then. See desk_outbox.js.
"""

from collections.abc import Mapping
from functools import partial
from hashlib import blake2s
from pathlib import Path
from typing import Any

import msgspec
import streamlit as st

from core.news.editing import Arrangement, facts_of
from core.news.lessons import DraftOrigin
from core.news.planners.outline import Outline
from kinword.actions import Action, Receipt, Submission
from kinword.news.actions import EditDraft, SaveDraft, UndoEdit
from kinword.news.drafts import OpenedDraft
from kinword.news.reports import PlannedReport
from pages.widgets.news.desk_columns import DRAFT, column_data, columns_of
from pages.widgets.shared.actions import submit_posted
from pages.widgets.shared.components import component
from pages.widgets.shared.session import store
from pages.widgets.shared.text import fault_message

_KEY, _ANSWER = "desk", "desk_answer"
_HTML, _CSS, *_SCRIPTS = (
    Path(__file__).with_name(f"desk{ending}").read_text(encoding="utf-8")
    for ending in (
        ".html",
        ".css",
        "_edits.js",
        "_outbox.js",
        "_view.js",
        "_commands.js",
        "_input.js",
        ".js",
    )
)


def show_desk(
    version_id: int,
    outline: Outline | None,
    plans: Mapping[str, PlannedReport],
    draft: OpenedDraft | None,
    *,
    can_close: bool,
) -> None:
    """While a draft is open, the plans beside it can only be read and taken from."""
    story = _story(version_id, outline)
    shown, facts = columns_of(plans, draft), facts_of(outline) if outline else {}
    columns = [column_data(column, shown, outline, facts) for column in shown]
    for column in columns:
        column["id"] = f"{story} {column['name']}"
        column["isEditable"] = bool(outline) and (not draft or column["name"] == DRAFT)
        if draft and column["name"] == DRAFT:
            content = draft.content
            column["id"], column["revision"] = _id(draft), content.draft.revision
            column |= {"canUndo": content.can_undo, "canRedo": content.can_redo}
    desk = component(_KEY, html=_HTML, css=_CSS, js="\n".join(_SCRIPTS))
    desk(
        key=_KEY,
        data={"columns": columns, "answer": _answer(), "canClose": can_close},
        on_post_change=partial(_receive, version_id, outline, plans, draft),
        on_request_change=_follow_request,
    )


def _story(version_id: int, outline: Outline | None) -> str:
    """A name for what the plans are about, so that a late post cannot land on another story."""
    about = store().identity, version_id, outline and outline.brief
    return blake2s(msgspec.json.encode(about, order="deterministic"), digest_size=8).hexdigest()


def _id(draft: OpenedDraft) -> str:
    return f"{store().identity} draft {draft.content.draft.id}"


def _receive(
    version_id: int,
    outline: Outline | None,
    plans: Mapping[str, PlannedReport],
    draft: OpenedDraft | None,
) -> None:
    """A post for a column that is not on the page is left, and the browser keeps what was typed."""
    post = st.session_state[_KEY].get("post") or {}
    wanted = msgspec.convert(post["wanted"], Arrangement) if post.get("wanted") else None
    story, _, name = post.get("column", "").rpartition(" ")
    action: Action
    if draft and post.get("column") == _id(draft):
        draft_id, seen = draft.content.draft.id, post["revision"]
        action = EditDraft(draft_id, wanted) if wanted else UndoEdit(draft_id, post["isRedo"])
    elif outline and name in plans and story == _story(version_id, outline):
        origin = DraftOrigin(version_id, outline.brief)
        action, seen = SaveDraft(version_id, plans[name].report, origin, wanted), False
    else:
        return
    st.session_state[_ANSWER] = post["uid"], submit_posted(action, post["uid"], seen, _open)


def _open(receipt: Receipt) -> None:
    if receipt.created:
        st.query_params["draft"] = str(receipt.created)


def _answer() -> dict[str, Any] | None:
    """How the last post ended. The page has waited for that before it is drawn."""
    posted: tuple[str, Submission] | None = st.session_state.get(_ANSWER)
    if not posted or not posted[1].outcome.done():
        return None
    error = posted[1].outcome.exception()
    return {"uid": posted[0], "refusal": error and fault_message(error)}


def _follow_request() -> None:
    """Dialogs and the open draft are in the address."""
    match st.session_state[_KEY].get("request"):
        case ["sentence" | "export" as key, value]:
            st.query_params[key] = value
        case ["close"]:
            st.query_params.pop("draft", None)
