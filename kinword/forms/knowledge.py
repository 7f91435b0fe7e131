"""The forms of a language that are known: those in users' files, and their corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from core.errors import Problem
from core.forms.examples import Example, ParadigmCell
from core.forms.reading import ParadigmLine, read_training_paradigms, usual_apostrophe
from core.forms.tags import Tags
from core.io import limits
from core.io.files import File
from core.text.spelling import MARK, unify
from db import forms
from db.cache import cached
from db.forms import Correction, ParadigmFile
from db.store import Store


class Forms:
    """Lines by their cell, with look-alike marks unified."""

    def __init__(self, lines: Sequence[ParadigmLine], language: str = "") -> None:
        self.language, self.apostrophe = language, usual_apostrophe(lines)
        self.by_lemma: dict[str, dict[Tags, list[str]]] = defaultdict(dict)
        spellings: Counter[tuple[Tags, str]] = Counter()
        for line in lines:
            spellings[line.tags, line.tags_text] += 1
            if line.form:
                own = self.by_lemma[unify(line.lemma, language)].setdefault(line.tags, [])
                own += [] if line.form in own else [line.form]
        self.tag_texts = {tags: text for (tags, text), _ in reversed(spellings.most_common())}

    def cell_of(self, line: ParadigmLine) -> ParadigmCell:
        return ParadigmCell(unify(line.lemma, self.language), line.tags)

    def of(self, cell: ParadigmCell) -> list[str]:
        """The cell's forms as they were written."""
        return self.by_lemma.get(cell.lemma, {}).get(cell.tags, [])

    def examples(self) -> list[Example]:
        return [
            Example(lemma, unify(form, self.language), tags)
            for lemma, paradigm in self.by_lemma.items()
            for tags, written in paradigm.items()
            for form in written
        ]

    def as_written(self, predicted: str) -> str:
        return predicted.replace(MARK, self.apostrophe)


@dataclass(frozen=True, slots=True)
class ParadigmInputs:
    """The ids of a language's paradigm files, and the length of its log of corrections."""

    files: tuple[int, ...]
    corrections: int


@dataclass(frozen=True, eq=False)
class Knowledge:
    """`inputs` changes whenever a file or a correction does."""

    imported: Forms
    corrections: Mapping[ParadigmCell, Correction]
    inputs: ParadigmInputs

    def examples(self) -> list[Example]:
        language = self.imported.language
        corrected = (
            Example(lemma, unify(correction.line.form, language), tags)
            for (lemma, tags), correction in self.corrections.items()
        )
        return [
            *(e for e in self.imported.examples() if e.cell not in self.corrections),
            *corrected,
        ]

    def lemmas(self) -> list[str]:
        return sorted({*self.imported.by_lemma, *(cell.lemma for cell in self.corrections)})

    def tag_texts(self) -> dict[Tags, str]:
        corrected = {cell.tags: own.line.tags_text for cell, own in self.corrections.items()}
        return corrected | self.imported.tag_texts


def knowledge(store: Store, language: str) -> Knowledge:
    ids, log = forms.file_ids(store, language), forms.corrections(store, language)
    imported = _imported(store, language, ids)
    latest = {imported.cell_of(correction.line): correction for correction in log}
    standing = {cell: correction for cell, correction in latest.items() if correction.line.form}
    return Knowledge(imported, standing, ParadigmInputs(ids, len(log)))


def import_paradigms(store: Store, language: str, files: Iterable[File]) -> list[Problem]:
    """A file takes the place of the language's file of the same name. Corrections stay."""
    readings = {file.name: read_training_paradigms(file) for file in files}
    for name, reading in readings.items():
        forms.add_file(store, language, name, reading.lines)
    return [problem for reading in readings.values() for problem in reading.problems]


def paradigm_files(store: Store) -> list[ParadigmFile]:
    return forms.files(store)


def remove_paradigm_file(store: Store, file_id: int) -> None:
    """Corrections stay, and so does the model until it is trained again."""
    forms.remove_file(store, file_id)


def correct(store: Store, language: str, line: ParadigmLine, author: str) -> None:
    """Set a cell's form, or with an empty form withdraw its correction."""
    limits.refuse_over(limits.WORD_LETTERS, len(line.form), what="letters", place="The form")
    form = " ".join(line.form.split()) if unify(line.form) else ""
    forms.add_correction(store, language, line._replace(form=form), author)


@cached(keep=4)
def _imported(store: Store, language: str, file_ids: tuple[int, ...]) -> Forms:
    return Forms(forms.lines(store, file_ids), language)
