"""What the Forms page changes: paradigm files, corrections, and pairs that are sent to Review."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from core.forms.parallel import AlignedPair
from core.forms.reading import ABSENT, ParadigmLine
from core.io.files import File
from core.lexicon.languages import language_code, language_name
from db import forms
from db.review.suggestions import suggested_pairs
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.forms.knowledge import correct, import_paradigms, knowledge
from kinword.forms.parallel_text import send_to_review


class _FilesAction(Action):
    @property
    def target(self) -> Hashable:
        return "paradigm files"

    def revision(self, store: Store) -> Hashable:
        return forms.file_ids(store)

    def what_changed(self, store: Store) -> str:
        return "A paradigm file has been added or removed since your page was drawn."


@dataclass(frozen=True)
class AddParadigmFiles(_FilesAction):
    """`language` is a code or a name, as it was typed."""

    language: str = ""
    files: tuple[File, ...] = ()

    def apply(self, store: Store, author: str) -> Receipt:
        language, before = language_code(self.language), forms.file_ids(store)
        problems = import_paradigms(store, language, self.files)
        return replace(_files_receipt(store, before, "Added"), problems=problems)


@dataclass(frozen=True)
class SwapParadigmFiles(_FilesAction):
    """A file that is brought back sets aside the language's file of the same name."""

    bring_back: tuple[int, ...] = ()
    set_aside: tuple[int, ...] = ()

    def apply(self, store: Store, author: str) -> Receipt:
        before = forms.file_ids(store)
        forms.swap_files(store, bring_back=self.bring_back, set_aside=self.set_aside)
        return _files_receipt(store, before, "Brought back")


class RemoveParadigmFile(SwapParadigmFiles):
    removes = True


def _files_receipt(store: Store, before: Sequence[int], verb: str) -> Receipt:
    files = forms.files(store)
    new = [file for file in files if not file.is_set_aside and file.id not in before]
    gone = [file for file in files if file.is_set_aside and file.id in before]
    namesakes = {(file.language, file.name): file for file in gone}
    sentences = [
        f"Replaced {old.description}. Forms now: {file.forms:,}."
        if (old := namesakes.pop((file.language, file.name), None))
        else f"{verb} {file.description}."
        for file in new
    ]
    sentences += [f"Removed {file.description}." for file in namesakes.values()]
    undo = SwapParadigmFiles(tuple(file.id for file in gone), tuple(file.id for file in new))
    return Receipt(" ".join(sentences), undo)


@dataclass(frozen=True)
class CorrectForm(Action):
    """An empty form in `line` withdraws the cell's correction."""

    language: str
    line: ParadigmLine

    @property
    def target(self) -> Hashable:
        return "form", self.language, self.line.lemma, self.line.tags_text

    def revision(self, store: Store) -> Hashable:
        return self._standing(store)

    def what_changed(self, store: Store) -> str:
        if standing := self._standing(store):
            return f"{standing.author} has set this form to {standing.line.form} meanwhile."
        return "The correction of this form has been withdrawn meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        before, cell = self._standing(store), f"{self.line.lemma} {self.line.tags_text}"
        earlier = self.line._replace(form=before.line.form if before else "")
        form = correct(store, self.language, self.line, author)
        messages = {"": f"Withdrew the correction of {cell}.", ABSENT: f"{cell} does not exist."}
        return Receipt(messages.get(form, f"{cell} is {form}."), replace(self, line=earlier))

    def _standing(self, store: Store) -> forms.Correction | None:
        known = knowledge(store, self.language)
        return known.corrections.get(known.imported.cell_of(self.line))


@dataclass(frozen=True)
class SendToReview(Action):
    a: str
    b: str
    pairs: tuple[AlignedPair, ...]

    @property
    def target(self) -> Hashable:
        return "suggestions", *sorted((self.a, self.b))

    def revision(self, store: Store) -> Hashable:
        return len(suggested_pairs(store, self.a, self.b))

    def what_changed(self, store: Store) -> str:
        languages = f"{language_name(self.a)} and {language_name(self.b)}"
        return f"Pairs of {languages} have been sent to Review meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        sent = send_to_review(store, self.a, self.b, self.pairs)
        return Receipt(sent.message, changed=bool(sent.open))
