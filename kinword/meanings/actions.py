"""What the Meanings page changes: treebanks, vector files and verdicts on translations."""

import io
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.entries import Word
from db import meanings
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.meanings.resources import add_treebank, add_vectors

_VERBS = {True: "Accepted", False: "Dismissed", None: "Withdrew the verdict on"}


class _ResourcesAction(Action):
    @property
    def target(self) -> Hashable:
        return "meaning resources"

    def revision(self, store: Store) -> Hashable:
        return tuple(meanings.resources(store)), tuple(meanings.resources(store, set_aside=True))

    def what_changed(self, store: Store) -> str:
        return "A treebank or vector file has been added or removed since your page was drawn."


@dataclass(frozen=True)
class AddResource(_ResourcesAction):
    """A treebank or vector file, by its name's ending. `language` is as it was typed."""

    language: str = ""
    file: File | None = None

    def apply(self, store: Store, author: str) -> Receipt:
        if not (self.file and self.language.strip()):
            raise KinwordError("Give a file and its language.")
        before = meanings.resources(store)
        if self.file.name.lower().removesuffix(".gz").endswith(".conllu"):
            add_treebank(store, self.language, next(iter(self.file.unpacked())))
        else:
            add_vectors(store, self.language, self.file.name, io.BytesIO(self.file.data))
        return _resources_receipt(store, before, "Added")


@dataclass(frozen=True)
class SwapResources(_ResourcesAction):
    """A file that is brought back sets aside the one that had replaced it."""

    bring_back: tuple[int, ...] = ()
    set_aside: tuple[int, ...] = ()

    def apply(self, store: Store, author: str) -> Receipt:
        before = meanings.resources(store)
        meanings.swap_resources(store, bring_back=self.bring_back, set_aside=self.set_aside)
        return _resources_receipt(store, before, "Brought back")


class RemoveResource(SwapResources):
    removes = True


@dataclass(frozen=True)
class DiscardResource(_ResourcesAction):
    """Delete for good a file that is set aside. Vector files take much room."""

    resource: meanings.Resource
    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        meanings.discard_resource(store, self.resource.id)
        return Receipt(f"Deleted {self.resource.description} for good.")


def _resources_receipt(store: Store, before: Sequence[meanings.Resource], verb: str) -> Receipt:
    after = meanings.resources(store)
    new, gone = [r for r in after if r not in before], [r for r in before if r not in after]
    if not (new or gone):
        return Receipt("This file is in use already.", changed=False)
    sentences = [f"{verb} {one.description}." for one in new]
    sentences += [f"{'It replaces' if new else 'Removed'} {one.description}." for one in gone]
    undo = SwapResources(tuple(one.id for one in gone), tuple(one.id for one in new))
    return Receipt(" ".join(sentences), undo)


@dataclass(frozen=True)
class JudgeTranslations(Action):
    """Each pair has its verdict: accepted, dismissed, or None to withdraw it."""

    languages: tuple[str, str]
    pairs: tuple[tuple[Word, Word], ...]
    verdicts: tuple[bool | None, ...]

    @property
    def target(self) -> Hashable:
        return "translations", *sorted(self.languages)

    def revision(self, store: Store) -> tuple[bool | None, ...]:
        judged = meanings.translations(store, *self.languages) if self.pairs else []
        standing = {(one.a.id, one.b.id): one.accepted for one in judged}
        return tuple(standing.get((a.id, b.id)) for a, b in self.pairs)

    def what_changed(self, store: Store) -> str:
        return "A verdict on one of these translations has been given or withdrawn meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        undo = replace(self, verdicts=self.revision(store))
        meanings.judge_translations(store, zip(self.pairs, self.verdicts, strict=True), author)
        verb = _VERBS[self.verdicts[0]] if len({*self.verdicts}) == 1 else "Gave verdicts back to"
        (a, b), more = self.pairs[0], len(self.pairs) - 1
        return Receipt(
            f"{verb} {a.headword} = {b.headword}{f' and {more:,} more' * bool(more)}.", undo
        )
