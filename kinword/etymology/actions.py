"""Saving an etymon or sources, and taking a save back."""

from collections.abc import Hashable
from dataclasses import dataclass

from core.errors import KinwordError
from core.etymology.etymon import Etymon
from core.etymology.sources import Source
from core.io.files import File
from core.review.decisions import new_uid
from db.etymology import saves
from db.review import reviewers
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.etymology.etymons import bibliography, etymons, save_etymons, undo_save

_MOST_NAMED = 5


@dataclass(frozen=True)
class SaveEtymon(Action):
    """Put it in the place of the etymon with its number. Without a number it is new."""

    etymon: Etymon

    @property
    def target(self) -> Hashable:
        return "etymons"

    def revision(self, store: Store) -> Hashable:
        return self._stored(store)

    def what_changed(self, store: Store) -> str:
        record = etymons(store).records.get(self.etymon.number)
        author = reviewers.names(store).current(record.author) if record and record.author else ""
        last = f" It was last saved by {author}." if author else ""
        return f"The etymon has been changed since your page was drawn.{last}"

    def apply(self, store: Store, author: str) -> Receipt:
        uid, replacing = new_uid(), bool(self.etymon.number)
        apart = {etymon.number for etymon in etymons(store)}
        if not save_etymons(store, [self.etymon], author, uid=uid, replacing=replacing):
            return Receipt("The etymon reads so already. Nothing was changed.", changed=False)
        saved = self._stored(store) or self.etymon
        message = f"Etymon {saved.number} is {'saved' if saved.members else 'removed'}."
        if merged := [str(number) for number in saved.merged if number in apart]:
            message += f" Merged into it: {', '.join(merged)}."
        return Receipt(message, UndoSave(uid), created=saved.number)

    def _stored(self, store: Store) -> Etymon | None:
        if self.etymon.number:
            return etymons(store).by_number.get(self.etymon.number)
        return etymons(store).with_reflexes(self.etymon.ids)


@dataclass(frozen=True)
class SaveSources(Action):
    """Add a BibTeX file's entries, each in the place of one with its key, and remove others."""

    bibtex: File | None = None
    removed: tuple[str, ...] = ()

    @property
    def target(self) -> Hashable:
        return "etymons"

    def revision(self, store: Store) -> Hashable:
        return saves.sources_revision(store)

    def what_changed(self, store: Store) -> str:
        return "The bibliography has been changed since your page was drawn."

    def apply(self, store: Store, author: str) -> Receipt:
        from core.etymology.bibtex import read_bibtex

        known, uid = bibliography(store), new_uid()
        read = read_bibtex(self.bibtex.text(), self.bibtex.name) if self.bibtex else []
        gone = [Source(key, kind="") for key in self.removed if key in known]
        for source in gone:
            _refuse_if_cited(store, known[source.key])
        if not save_etymons(store, [], author, uid=uid, sources=[*read, *gone]):
            return Receipt("The bibliography has all this already.", changed=False)
        counts = {
            "added": sum(source.key not in known for source in read),
            "updated": sum(known.get(source.key, source) != source for source in read),
            "removed": len(gone),
        }
        done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        return Receipt(f"Sources: {done}.", UndoSave(uid))


@dataclass(frozen=True)
class UndoSave(Action):
    uid: str

    @property
    def target(self) -> Hashable:
        return "etymons"

    def revision(self, store: Store) -> Hashable:
        """None is needed: the store refuses if a later save builds on this one."""
        return None

    def apply(self, store: Store, author: str) -> Receipt:
        undo_save(store, self.uid)
        return Receipt("The change is taken back.")


def _refuse_if_cited(store: Store, source: Source) -> None:
    citing = [e.number for e in etymons(store) if any(c.source == source.key for c in e.citations)]
    if citing:
        numbers = ", ".join(map(str, citing[:_MOST_NAMED])) + " …" * (len(citing) > _MOST_NAMED)
        raise KinwordError(f"{source.short} is cited in etymon {numbers}. Take it out there first.")
