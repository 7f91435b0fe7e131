"""The action type: a change that a user asks for on a page.

An action is submitted with an id, so that a second click does nothing, and with the revision of
its object that the user saw, so that a stale page cannot overwrite newer work.
"""

import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import ClassVar

from core.errors import KinwordError, Problem
from core.progress import Progress, Steps, finish
from db.cache import cached
from db.store import Store

_REMEMBERED = 1000
_RECENT_SECONDS = 600


@dataclass(frozen=True, slots=True)
class Receipt:
    """What an action did, in the user's words, and the action that takes it back.

    `changed` is False if there was nothing to do. `created` is the id of what the action made.
    """

    message: str
    undo: "Action | None" = None
    changed: bool = True
    created: int | None = None
    problems: Sequence[Problem] = ()
    undo_revision: Hashable = None
    """Filled in afterwards: the state that the action left, which is the only one it can undo."""


class Action(ABC):
    """A subclass is a frozen dataclass that names its object by id, and holds what was typed."""

    removes: ClassVar[bool] = False
    """After a removal, another object's button may move under the pointer of a double click."""
    replaces_store: ClassVar[bool] = False
    """Its receipt belongs to the store that it leaves. Other receipts end with their store."""

    @property
    @abstractmethod
    def target(self) -> Hashable:
        """The object, such as `("table", 3)`. Actions on one object happen one at a time."""

    @abstractmethod
    def revision(self, store: Store) -> Hashable:
        """The object's state. It is read whenever the button is drawn, so it must be quick."""

    @abstractmethod
    def apply(self, store: Store, author: str) -> Receipt | Steps[Receipt]:
        """Make the whole change, or raise `KinwordError` and make none."""

    def what_changed(self, store: Store) -> str:
        """A sentence for a user whose page was drawn at an earlier revision."""
        return "This has been changed since your page was drawn."

    def status(self, store: Store, receipt: Receipt) -> str:
        """The receipt's message as it holds now, for an action whose work goes on after it."""
        return receipt.message


class StalePageError(KinwordError):
    """The object has changed since the user saw it."""


@dataclass(eq=False)
class Submission:
    """An action under way or ended. It has a thread of its own, so no click interrupts it."""

    action: Action
    store_identity: int
    outcome: Future[Receipt] = field(default_factory=Future)
    progress: Progress = field(default_factory=lambda: Progress(0.0, "Working"))
    is_cancelled: bool = False
    is_dismissed: bool = False
    ended_at: float = float("inf")

    def cancel(self) -> None:
        """It stops at its next step, unless it has made its change by then."""
        self.is_cancelled = True

    def report(self, step: Progress) -> None:
        if self.is_cancelled:
            raise KinwordError("Cancelled. Nothing was changed.")
        self.progress = step


_latest_by_author: dict[str, Submission] = {}


def submit(store: Store, action: Action, *, uid: str, seen: Hashable, author: str) -> Submission:
    """Start the action, or return the submission that already has this `uid`."""

    def start() -> Submission:
        submission = _latest_by_author[author] = Submission(action, store.identity)
        threading.Thread(target=_carry_out, args=(store, submission, seen, author)).start()
        return submission

    return store.cache.get(Submission, uid, start, keep=_REMEMBERED)


def perform(store: Store, action: Action, author: str = "") -> Receipt:
    """Do the action now, on its object as it stands. This is for callers that have no page."""
    return _applied(store, Submission(action, store.identity), action.revision(store), author)


def latest_submission(store: Store, author: str) -> Submission | None:
    """The author's last action, if it is recent. A page shows it again after a reload."""
    latest = _latest_by_author.get(author) if author else None
    if latest and latest.store_identity != store.identity:
        return None
    return latest if latest and time.monotonic() - latest.ended_at < _RECENT_SECONDS else None


def _carry_out(store: Store, submission: Submission, seen: Hashable, author: str) -> None:
    try:
        receipt = _applied(store, submission, seen, author)
    except Exception as error:
        submission.ended_at = time.monotonic()
        submission.outcome.set_exception(error)
    else:
        submission.ended_at = time.monotonic()
        submission.outcome.set_result(receipt)


def _applied(store: Store, submission: Submission, seen: Hashable, author: str) -> Receipt:
    action = submission.action
    with _lock(store, action.target):
        if action.revision(store) != seen:
            raise StalePageError(f"{action.what_changed(store)} Nothing was changed.")
        applied = action.apply(store, author)
        receipt = applied if isinstance(applied, Receipt) else finish(applied, submission.report)
        if action.replaces_store:
            submission.store_identity = store.current_identity()
        return replace(receipt, undo_revision=receipt.undo and receipt.undo.revision(store))


@cached(keep=_REMEMBERED)
def _lock(_store: Store, _target: Hashable) -> threading.Lock:
    return threading.Lock()
