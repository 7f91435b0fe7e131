"""Saving, removing and bringing back drafts, and rating reports, from a page."""

from collections.abc import Hashable
from dataclasses import dataclass

from core.errors import KinwordError
from core.news.ratings import Answers
from core.news.report import Report
from db import news, tables
from db.store import Store
from db.tables import StoredTable
from kinword.actions import Action, Receipt
from kinword.news import drafts, rating
from kinword.news.rating import RatingTask
from kinword.tables.actions import removal_notice


@dataclass(frozen=True)
class SaveDraft(Action):
    """The draft keeps the version that it was written from, even if there is a later one."""

    version_id: int
    report: Report

    @property
    def target(self) -> Hashable:
        return "drafts", self.version_id, self.report.focus, self.report.period

    def revision(self, store: Store) -> Hashable:
        return self._table(store).is_removed

    def what_changed(self, store: Store) -> str:
        return removal_notice(self._table(store))

    def apply(self, store: Store, author: str) -> Receipt:
        kept = {d.id for d in news.drafts_of(store, self._table(store)) if d.removed_by is None}
        saved = drafts.save_draft(store, self.version_id, author, self.report)
        if saved in kept:
            message = "You have this report under Drafts already. Nothing was changed."
            return Receipt(message, changed=False, created=saved)
        message = f"Saved under Drafts: “{self.report.headline.text}”."
        return Receipt(message, RemoveDraft(saved), created=saved)

    def _table(self, store: Store) -> StoredTable:
        return tables.table(store, tables.version(store, self.version_id).table_id)


@dataclass(frozen=True)
class DraftAction(Action):
    draft_id: int

    @property
    def target(self) -> Hashable:
        return "draft", self.draft_id

    def revision(self, store: Store) -> Hashable:
        return news.draft_removed_by(store, self.draft_id)

    def what_changed(self, store: Store) -> str:
        if (by := self.revision(store)) is None:
            return "The draft has been brought back."
        return f"The draft has been removed{f' by {by}' if by else ''}."


@dataclass(frozen=True)
class RemoveDraft(DraftAction):
    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        headline = news.draft_report(store, self.draft_id).headline.text
        news.set_draft_removed(store, self.draft_id, author)
        return Receipt(f"Removed the draft “{headline}”.", BringBackDraft(self.draft_id))


@dataclass(frozen=True)
class BringBackDraft(DraftAction):
    def apply(self, store: Store, author: str) -> Receipt:
        headline = news.draft_report(store, self.draft_id).headline.text
        news.set_draft_removed(store, self.draft_id, None)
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
        news.withdraw_rating(store, self.task.version_id, self.task.rater, self.task.text)
        return Receipt("Your rating is withdrawn, and the report is yours to rate again.")
