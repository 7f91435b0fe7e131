"""What a reviewer is called, and renaming oneself."""

from collections.abc import Hashable
from dataclasses import dataclass

from db.review import reviewers
from db.review.decision_cache import decision_cache
from db.store import Store
from kinword.actions import Action, Receipt


def current_name(store: Store, name: str) -> str:
    """Today's name of whoever has or had this one, in any case."""
    return reviewers.names(store).current(name)


def count_decided(store: Store, name: str) -> int:
    standings = decision_cache(store).standings.values()
    return sum(d.author == name for standing in standings for d in standing.decisions)


@dataclass(frozen=True)
class RenameReviewer(Action):
    """If someone has the new name already, the two become one reviewer."""

    former: str
    name: str

    @property
    def target(self) -> Hashable:
        return "reviewers"

    def revision(self, store: Store) -> Hashable:
        return current_name(store, self.former)

    def what_changed(self, store: Store) -> str:
        return f"{self.former} is now called {self.revision(store)}."

    def apply(self, store: Store, author: str) -> Receipt:
        count = count_decided(store, self.former)
        undo = UndoRenaming(reviewers.rename(store, self.former, self.name), self.former)
        if not count:
            return Receipt(f"You are now {self.name}.", undo)
        return Receipt(f"The decisions of {self.former} ({count:,}) are now {self.name}'s.", undo)


@dataclass(frozen=True)
class UndoRenaming(Action):
    renaming_id: int
    former: str

    @property
    def target(self) -> Hashable:
        return "reviewers"

    def revision(self, store: Store) -> Hashable:
        return current_name(store, self.former)

    def apply(self, store: Store, author: str) -> Receipt:
        reviewers.undo_renaming(store, self.renaming_id)
        return Receipt(f"{self.former} has their own name and work again.")
