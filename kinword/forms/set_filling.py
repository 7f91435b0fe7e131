"""Filling in the missing words of a table of cognate sets, for `kinword reflexes`."""

from collections.abc import Sequence
from itertools import chain

from core.errors import KinwordError, Problem
from core.forms.projector import FEWEST_PAIRS
from core.forms.reflexes import Reflexes, ReflexModel, examples_of
from core.forms.segments import SegmentCode, is_segmented
from core.forms.set_tables import WANTED, SetTable, read_set_table
from core.io.files import File
from core.io.sheet_output import OutputSheet
from core.progress import Progress, Steps, finish


def fill_sets(file: File, training_file: File) -> Steps[tuple[OutputSheet, list[Problem]]]:
    """The file with a word for each `?`. Only the training file is learned from."""
    table, training = read_set_table(file), read_set_table(training_file)
    code = _segment_code(table, training)
    asked, known = (
        [{language: code.encode(word) for language, word in own.items()} for own in one.sets]
        for one in (table, training)
    )
    problems, rows = _problems(table, training), [list(row.cells) for row in table.rows]
    for column, language in enumerate(table.languages, start=1):
        yield Progress((column - 1) / len(table.languages), f"Predicting {table.header[column]}")
        if wanted := [n for n, row in enumerate(rows) if row[column] == WANTED and asked[n]]:
            model = finish(ReflexModel.train(examples_of(known, language)))
            forms = model.closest([asked[number] for number in wanted])
            for number, form in zip(wanted, forms, strict=True):
                rows[number][column] = code.decode(form)
    return OutputSheet(table.name, table.header, rows), problems


def _segment_code(table: SetTable, training: SetTable) -> SegmentCode:
    asked, known = _words(table.sets), _words(training.sets)
    segmented = is_segmented(known)
    if is_segmented(asked) not in (segmented, None) and segmented is not None:
        spaced, other = (training, table) if segmented else (table, training)
        raise KinwordError(
            f"{spaced.name} has spaces between its words' segments, and {other.name} has not. "
            "Write both in the same way."
        )
    return SegmentCode(chain(known, asked), separator=" " if segmented else "")


def _words(sets: Sequence[Reflexes]) -> list[str]:
    return [word for own in sets for word in own.values()]


def _problems(table: SetTable, training: SetTable) -> list[Problem]:
    """Raises `KinwordError` if a wanted language cannot be predicted at all."""
    problems = [
        Problem(f"{table.name}, row {row.number}", "It has no word to predict from.", "Give one.")
        for row, own in zip(table.rows, table.sets, strict=True)
        if WANTED in row.cells and not own
    ]
    if not any(WANTED in row.cells for row in table.rows):
        remedy = f"Put {WANTED} in each cell that is to be predicted."
        problems.append(Problem(table.name, "No word is asked for.", remedy))
    for column, language in enumerate(table.languages, start=1):
        count, heading = len(examples_of(training.sets, language)), table.header[column]
        cause = f"It has {count} sets with {heading} and another language."
        remedy = f"Give at least {FEWEST_PAIRS}, after the id column and under the same heading."
        if not count and any(row.cells[column] == WANTED for row in table.rows):
            raise KinwordError(f"{training.name} cannot teach {heading}. {cause} {remedy}")
        if count < FEWEST_PAIRS:
            problems.append(Problem(training.name, cause, remedy))
    return problems
