"""Buttons that submit an action, and the bar that shows its progress and its receipt."""

import logging
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import wait
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from uuid import uuid4

import streamlit as st

from core.errors import KinwordError
from kinword.actions import Action, Receipt, Submission, latest_submission, submit
from pages.widgets.shared.session import current_store, reviewer_if_named, store
from pages.widgets.shared.text import fault_message, plain, show_problems, with_commands

log = logging.getLogger(__name__)

AnAction = TypeVar("AnAction", bound=Action)

_SHOWN = "shown_action"
_DOUBLE_CLICK_SECONDS = 0.3
_REPEAT_SECONDS = 1.0
_POLL_SECONDS = 0.2


@dataclass(eq=False)
class _ShownAction:
    """This tab's last action. `on_done` is called once, when it has succeeded."""

    submission: Submission
    on_done: Callable[[Receipt], object] | None = None
    is_undoing: bool = False
    only_on_page: str = ""
    clicked_at: float = field(default_factory=time.monotonic)

    @property
    def offers_undo(self) -> bool:
        outcome = self.submission.outcome
        return not (self.is_undoing or outcome.exception()) and outcome.result().undo is not None


def action_button(
    label: str,
    action: AnAction,
    *,
    complete: Callable[[AnAction], AnAction] | None = None,
    on_done: Callable[[Receipt], object] | None = None,
    in_form: bool = False,
    **options: Any,
) -> None:
    """The button behind every change. `options` go to Streamlit's button.

    `complete` adds what has been typed by the time of the click, from `st.session_state`. It may
    raise `KinwordError`. `on_done` can clear a form or select what the action made.
    """
    # With the object in its key, a click that is on its way cannot land on another object.
    options.setdefault("key", f"{type(action).__name__}_{action.target}_{label}")
    draw = st.form_submit_button if in_form else st.button
    draw(label, on_click=action_callback(action, complete=complete, on_done=on_done), **options)


def alternative_callbacks(actions: Sequence[Action]) -> list[Callable[[], None]]:
    """A callback for each of several actions on one object, whose revision is read only once."""
    seen = actions[0].revision(store())
    return [partial(_submit, action, uuid4().hex, seen) for action in actions]


def action_callback(
    action: AnAction,
    *,
    complete: Callable[[AnAction], AnAction] | None = None,
    on_done: Callable[[Receipt], object] | None = None,
) -> Callable[[], None]:
    """The same for any other widget. Call this while drawing, since it notes what the user sees."""
    uid, seen = uuid4().hex, action.revision(store())

    def callback() -> None:
        try:
            completed = complete(action) if complete else action
        except KinwordError as error:
            st.toast(with_commands(error), icon=":material/error:", duration="long")
        else:
            _submit(completed, uid, seen, on_done)

    return callback


def submit_posted(
    action: Action, uid: str, seen: Hashable, on_done: Callable[[Receipt], object] | None = None
) -> Submission:
    """Submit an action from a component's callback. The component gives each click its `uid`."""
    submission = submit(store(), action, uid=uid, seen=seen, author=reviewer_if_named())
    st.session_state[_SHOWN] = _ShownAction(submission, on_done)
    return submission


def show_last_action(page: str) -> None:
    """Wait for the action under way, so that the page is drawn from its result.

    The bar is at the bottom of the window, where it moves nothing under the pointer. It follows
    the user to other pages only while it offers Undo.
    """
    if _SHOWN not in st.session_state:
        earlier = latest_submission(current_store(), reviewer_if_named())
        st.session_state[_SHOWN] = earlier and _ShownAction(earlier, clicked_at=0.0)
    shown: _ShownAction | None = st.session_state[_SHOWN]
    if shown and shown.only_on_page not in ("", page):
        _dismiss(shown)
    if shown is None or shown.submission.is_dismissed:
        return
    with st.bottom:
        place = st.empty()
    _await(shown.submission, place)
    if shown.submission.store_identity != current_store().identity:
        place.empty()  # After a restore, its Undo would name other objects.
        return
    key = f"receipt-{type(shown.submission.action).__name__}"
    with place.container(key=key, horizontal=True, vertical_alignment="center"):
        if error := shown.submission.outcome.exception():
            if not isinstance(error, KinwordError):
                log.error("An action failed", exc_info=error)
            st.error(with_commands(fault_message(error)), icon=":material/error:")
        else:
            _show_receipt(shown, shown.submission.outcome.result())
        st.button("Close", key="receipt_close", type="tertiary", on_click=_dismiss, args=(shown,))
    if not shown.offers_undo:
        shown.only_on_page = page


def _submit(
    action: Action,
    uid: str,
    seen: Hashable,
    on_done: Callable[[Receipt], object] | None = None,
    *,
    is_undoing: bool = False,
) -> None:
    if not _is_second_click(action, st.session_state.get(_SHOWN)):
        submission = submit(store(), action, uid=uid, seen=seen, author=reviewer_if_named())
        st.session_state[_SHOWN] = _ShownAction(submission, on_done, is_undoing)
    st.rerun()  # From a fragment or a dialog too.


def _is_second_click(action: Action, last: _ShownAction | None) -> bool:
    """Whether this is the second half of a double click, and so to be ignored.

    The page may be drawn anew between the two clicks, and then the second has an id of its own.
    """
    if last is None:
        return False
    now, earlier = time.monotonic(), last.submission.action
    is_alike = type(action) is type(earlier)
    if is_alike and (action.removes or action == earlier):
        return now - last.submission.ended_at < _REPEAT_SECONDS
    # Another choice for the same object is meant. Other buttons may move under the pointer.
    is_correction = is_alike and action.target == earlier.target
    return not is_correction and now - last.clicked_at < _DOUBLE_CLICK_SECONDS


def _await(submission: Submission, place: Any) -> None:
    if wait([submission.outcome], _POLL_SECONDS).done:
        return
    with place.container(horizontal=True, vertical_alignment="center"):
        bar = st.empty()
        st.button("Cancel", key="receipt_cancel", on_click=submission.cancel)
    while not submission.outcome.done():
        bar.progress(
            min(max(submission.progress.fraction, 0.0), 1.0), plain(submission.progress.message)
        )
        wait([submission.outcome], _POLL_SECONDS)


def _show_receipt(shown: _ShownAction, receipt: Receipt) -> None:
    if on_done := shown.on_done:
        shown.on_done = None
        on_done(receipt)
    if receipt.changed:
        message = shown.submission.action.status(current_store(), receipt)
        st.success(plain(message), icon=":material/check:")
    else:
        st.info(plain(receipt.message), icon=":material/info:")
    if receipt.problems:
        with st.popover(f"Problems ({len(receipt.problems):,})"):
            show_problems(receipt.problems)
    if shown.offers_undo:
        st.button(
            "Undo",
            key="receipt_undo",
            icon=":material/undo:",
            on_click=_submit,
            args=(receipt.undo, uuid4().hex, receipt.undo_revision),
            kwargs={"is_undoing": True},
        )


def _dismiss(shown: _ShownAction) -> None:
    shown.submission.is_dismissed = True
