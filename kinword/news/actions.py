"""Saving, editing, removing and bringing back drafts, rating reports and choosing the planner."""

from collections.abc import Hashable
from dataclasses import dataclass

from core.errors import KinwordError
from core.news.editing import Arrangement
from core.news.lessons import DraftOrigin
from core.news.ratings import Answers
from core.news.report import Report
from db import tables
from db.news import drafts, ratings
from db.store import Store
from db.tables import StoredTable
from kinword.actions import Action, Receipt
from kinword.news import rating
from kinword.news.drafts import rearranged, save_draft
from kinword.news.fine_tuning import SHIPPED, PlannerJob, PlannerSettings, run_in_use
from kinword.news.rating import RatingTask
from kinword.tables.actions import removal_notice

_READS_THE_SAME = Receipt(
    "The text reads the same after that edit. "
    "A sentence that only sets a figure up stays with the one that needs it.",
    changed=False,
)


@dataclass(frozen=True)
class SaveDraft(Action):
    """A plan becomes a draft, and `wanted` is its first edit. It keeps its version of the table."""

    version_id: int
    report: Report
    origin: DraftOrigin | None = None
    wanted: Arrangement | None = None

    @property
    def target(self) -> Hashable:
        return "drafts", self.version_id, self.report.focus, self.report.period

    def revision(self, store: Store) -> Hashable:
        return self._table(store).is_removed

    def what_changed(self, store: Store) -> str:
        return removal_notice(self._table(store))

    def apply(self, store: Store, author: str) -> Receipt:
        report, version_id = self.report, self.version_id
        if self.wanted:
            report = rearranged(store, version_id, report, self.origin, self.wanted)
            if report == self.report:
                return _READS_THE_SAME
        kept = {d.id for d in drafts.drafts_of(store, self._table(store)) if d.removed_by is None}
        saved = save_draft(store, version_id, author, self.report, self.origin)
        if self.wanted:
            drafts.edit(store, saved, author, version_id, report)
        elif saved in kept:
            message = "You have this report under Drafts already. Nothing was changed."
            return Receipt(message, changed=False, created=saved)
        undo = UndoEdit(saved) if saved in kept else RemoveDraft(saved)
        return Receipt(f"Saved under Drafts: “{report.headline.text}”.", undo, created=saved)

    def _table(self, store: Store) -> StoredTable:
        return tables.table(store, tables.version(store, self.version_id).table_id)


@dataclass(frozen=True)
class DraftAction(Action):
    draft_id: int

    @property
    def target(self) -> Hashable:
        return "draft", self.draft_id

    def revision(self, store: Store) -> Hashable:
        draft = drafts.draft(store, self.draft_id)
        return None if draft.removed_by is not None else draft.revision

    def what_changed(self, store: Store) -> str:
        draft = drafts.draft(store, self.draft_id)
        if (by := draft.removed_by) is not None:
            return f"The draft has been removed{f' by {by}' if by else ''}."
        editor = f" Its last edit is by {draft.edited_by}." if draft.edited_by else ""
        return f"The draft has been changed in another tab.{editor}"


@dataclass(frozen=True)
class EditDraft(DraftAction):
    """With a `version_id`, the draft is worded from that version of its table from now on."""

    wanted: Arrangement
    version_id: int | None = None

    def apply(self, store: Store, author: str) -> Receipt:
        was = drafts.content(store, self.draft_id)
        version_id = self.version_id or was.draft.version_id
        report = rearranged(store, version_id, was.report, was.origin, self.wanted)
        if report == was.report and not self.version_id:
            return _READS_THE_SAME
        drafts.edit(store, self.draft_id, author, version_id, report)
        number = tables.version(store, version_id).number
        done = f"The draft is now from version {number}" if self.version_id else "Saved your edit"
        return Receipt(f"{done}.", UndoEdit(self.draft_id))


@dataclass(frozen=True)
class UndoEdit(DraftAction):
    """It offers no Undo of its own, which would go the other way than the page's does."""

    is_redo: bool = False

    def apply(self, store: Store, author: str) -> Receipt:
        verb, done = ("redo", "redone") if self.is_redo else ("undo", "undone")
        if not drafts.step(store, self.draft_id, author, is_redo=self.is_redo):
            return Receipt(f"There is no edit to {verb}. Nothing was changed.", changed=False)
        return Receipt(f"The edit is {done}.")


@dataclass(frozen=True)
class RemoveDraft(DraftAction):
    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        drafts.set_removed(store, self.draft_id, author)
        headline = drafts.draft(store, self.draft_id).headline
        return Receipt(f"Removed the draft “{headline}”.", BringBackDraft(self.draft_id))


@dataclass(frozen=True)
class BringBackDraft(DraftAction):
    def apply(self, store: Store, author: str) -> Receipt:
        drafts.set_removed(store, self.draft_id, None)
        headline = drafts.draft(store, self.draft_id).headline
        return Receipt(f"The draft “{headline}” is back.", RemoveDraft(self.draft_id))


@dataclass(frozen=True)
class RatingAction(Action):
    task: RatingTask

    @property
    def target(self) -> Hashable:
        return "rating", self.task.key

    def revision(self, store: Store) -> Hashable:
        return not rating.tasks_left(store, [self.task])

    def what_changed(self, store: Store) -> str:
        done = "rated" if self.revision(store) else "withdrawn your rating of"
        return f"You have {done} this report in another tab."


@dataclass(frozen=True)
class RateReport(RatingAction):
    answers: Answers | None = None

    def apply(self, store: Store, author: str) -> Receipt:
        if self.answers is None:
            raise KinwordError("Answer all three statements.")
        rating.rate(store, self.task, self.answers)
        headline = self.task.report.headline.text
        return Receipt(f"Saved your rating of “{headline}”.", WithdrawRating(self.task))


@dataclass(frozen=True)
class WithdrawRating(RatingAction):
    def apply(self, store: Store, author: str) -> Receipt:
        ratings.withdraw_rating(store, self.task.version_id, self.task.rater, self.task.text)
        return Receipt("Your rating is withdrawn, and the report is yours to rate again.")


@dataclass(frozen=True)
class UsePlanner(Action):
    """Put an earlier run's neural planner in use, or the `SHIPPED` one."""

    run_id: int

    @property
    def target(self) -> Hashable:
        return PlannerJob()

    def revision(self, store: Store) -> Hashable:
        return run_in_use(store)

    def what_changed(self, store: Store) -> str:
        return f"{_planner_name(run_in_use(store))} has been put in use meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        before = run_in_use(store)
        PlannerJob().run_now(store, PlannerSettings(goes_back_to=self.run_id))
        return Receipt(f"{_planner_name(self.run_id)} is in use.", UsePlanner(before))


def _planner_name(run_id: int) -> str:
    return "The shipped planner" if run_id == SHIPPED else f"The planner of run {run_id}"
