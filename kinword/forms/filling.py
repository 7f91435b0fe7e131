"""Filling the empty forms of a UniMorph file, with no store."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.errors import KinwordError, Problem
from core.forms import systems
from core.forms.alignment import Pair
from core.forms.examples import Resources
from core.forms.parallel import words_in
from core.forms.reading import ParadigmLine, read_paradigms, read_training_paradigms
from core.io import limits
from core.io.files import File
from core.io.sheets import read_records
from core.progress import Steps
from core.text.spelling import unify
from kinword.forms.inflection import MOST_CELLS, Filled, Status, predicted
from kinword.forms.knowledge import Forms


@dataclass(frozen=True, slots=True)
class Sources:
    """`pairs` is a table of cognates: `word_a` in the related language, `word_b` in this one."""

    train: File | None = None
    related: File | None = None
    pairs: File | None = None
    word_list: File | None = None


def fill(file: File, sources: Sources, system: str) -> Steps[tuple[list[Filled], list[Problem]]]:
    """Forms that the file already has are kept, and learned from."""
    asked = read_paradigms(file)
    problems = list(asked.problems)
    known = Forms([*_lines(sources.train, problems), *asked.lines])
    related = Forms(_lines(sources.related, problems))
    missing = [line for line in asked.lines if not line.form and not known.of(known.cell_of(line))]
    limits.refuse_over(MOST_CELLS, len(missing), what="forms to fill", place=file.name)
    cells = list(dict.fromkeys(map(known.cell_of, missing)))
    if cells and system != "copy" and not known.by_lemma and not related.by_lemma:
        raise KinwordError("There is nothing to learn from. Give --train FILE or --related FILE.")
    resources = Resources(
        known.examples(), related.examples(), _pairs(sources.pairs), _words(sources.word_list)
    )
    found = (yield from systems.inflect(system, cells, resources)) if cells else []
    inflections = dict(zip(cells, found, strict=True))
    if resources.examples:
        problems += [_new_tags(n) for n in missing if inflections[known.cell_of(n)].has_new_tags]

    def filled(line: ParadigmLine) -> Filled:
        cell = known.cell_of(line)
        if cell in inflections:
            return predicted(line, inflections[cell], known)
        return Filled(line._replace(form=line.form or known.of(cell)[0]), Status.KNOWN)

    return list(map(filled, asked.lines)), problems


def _lines(file: File | None, problems: list[Problem]) -> Sequence[ParadigmLine]:
    if file is None:
        return []
    reading = read_training_paradigms(file)
    problems += reading.problems
    return reading.lines


def _pairs(file: File | None) -> list[Pair]:
    columns = {"word_a": ("word 1",), "word_b": ("word 2",)}
    records = read_records(file, columns, required=columns) if file else []
    pairs = [(unify(r.values["word_a"]), unify(r.values["word_b"])) for r in records]
    return [pair for pair in pairs if all(0 < len(word) <= limits.WORD_LETTERS for word in pair)]


def _words(file: File | None) -> set[str]:
    return set(words_in(file.text())) if file else set()


def _new_tags(line: ParadigmLine) -> Problem:
    cause = f'No example has the tags {line.tags_text}, so the form of "{line.lemma}" is doubtful.'
    return Problem(line.place, cause, "Check it.", skipped=False)
