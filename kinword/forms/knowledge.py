"""The forms of a language that are known: those in users' files, and their corrections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.errors import KinwordError, Problem
from core.forms.examples import Example, ParadigmCell
from core.forms.reading import (
    ABSENT,
    ParadigmLine,
    read_training_paradigms,
    usual_apostrophe,
    variants,
)
from core.forms.tags import Tags
from core.io import limits
from core.io.files import File
from core.text.spelling import MARK, unify
from db import forms
from db.cache import cached
from db.forms import Correction
from db.store import Store

# For pages, which never import db.
paradigm_files = forms.files
paradigm_languages = forms.languages


class Forms:
    """Lines by their cell, with look-alike marks unified."""

    def __init__(self, lines: Sequence[ParadigmLine], language: str = "") -> None:
        self.language, self.apostrophe = language, usual_apostrophe(lines)
        self.by_lemma: dict[str, dict[Tags, list[str]]] = defaultdict(dict)
        spellings: Counter[tuple[Tags, str]] = Counter()
        for line in lines:
            spellings[line.tags, line.tags_text] += 1
            for form in variants(line.form):
                own = self.by_lemma[unify(line.lemma, language)].setdefault(line.tags, [])
                own += [] if form in own else [form]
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
            Example(lemma, unify(form, language), tags)
            for (lemma, tags), correction in self.corrections.items()
            for form in variants(correction.line.form)
        )
        return [
            *(e for e in self.imported.examples() if e.cell not in self.corrections),
            *corrected,
        ]

    @cached_property
    def lemmas(self) -> list[str]:
        return sorted({*self.imported.by_lemma, *(cell.lemma for cell in self.corrections)})

    def lemma_for(self, typed: str) -> str:
        """The known lemma that differs only in letter case, if the typed one is not known."""
        spelling = unify(typed, self.imported.language)
        alike = self._by_folded_case.get(spelling.casefold(), [spelling])
        return typed if spelling in alike else alike[0]

    @cached_property
    def _by_folded_case(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for lemma in self.lemmas:
            found[lemma.casefold()].append(lemma)
        return found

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
    """A file sets aside the language's file of the same name. Corrections stay."""
    readings = {file.name: read_training_paradigms(file) for file in files}
    for name, reading in readings.items():
        forms.add_file(store, language, name, reading.lines)
    return [problem for reading in readings.values() for problem in reading.problems]


def correct(store: Store, language: str, line: ParadigmLine, author: str) -> str:
    """Set a cell's forms, or with an empty form withdraw its correction. Returns what is stored.

    A dash says that the cell does not exist. The asterisk of a copied prediction is dropped.
    """
    limits.refuse_over(limits.WORD_LETTERS, len(line.form), what="letters", place="The form")
    typed = line.form if line.lemma.startswith("*") else line.form.replace("*", "").rstrip(" ?")
    form = " ~ ".join(variants(typed)) or (ABSENT if unify(typed) else "")
    if unify(line.form) and not form:
        raise KinwordError(f'"{line.form}" is not a form. Type one, or - if there is none.')
    forms.add_correction(store, language, line._replace(form=form), author)
    return form


@cached(keep=4)
def _imported(store: Store, language: str, file_ids: tuple[int, ...]) -> Forms:
    return Forms(forms.lines(store, file_ids), language)
