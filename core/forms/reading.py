"""Paradigms as users keep them: UniMorph files, and spreadsheets with a row a form or a word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.errors import KinwordError, Problem
from core.forms.tags import STANDARD_TAGS, Tags, parse_tags
from core.io import limits
from core.io.files import File
from core.io.sheets import Row, Sheet, find_header, read_sheets
from core.text.spelling import MARK, unify

MOST_ROWS = 500_000
ABSENT = "–"
"""Stands for the form of a cell that does not exist."""
_MOST_TAGS = 30
_COLUMNS = {
    "lemma": ("word", "headword", "lexeme"),
    "form": ("inflected form", "word form", "inflection"),
    "tags": ("tag", "features", "msd", "analysis"),
    "status": (),
}
_MISSING = frozenset(["", "_", "?", "-", "--", "–", "—"])
_NOT_FORMS = ("predicted", "doubtful", "absent")
_NOT_TAGS = ("lemma", "", "pos", "id", "gloss", "note")
_TAGS = re.compile(r"[\w.+/:()*{}=-]+([;, ]+[\w.+/:()*{}=-]+)*[; ]*", re.ASCII)
_GRID_HEADING = re.compile(r"[^;]+;.+|[A-Z1-3][A-Z0-9.+/ ]+")
_LAYOUT = "Give a lemma, a form and tags such as N;GEN;PL in three columns."


class ParadigmLine(NamedTuple):
    """A lemma, a form and tags as the user wrote them. `form` is empty if it is to be filled."""

    lemma: str
    form: str
    tags_text: str
    place: str = ""

    @property
    def tags(self) -> Tags:
        return parse_tags(self.tags_text)


@dataclass(frozen=True, slots=True)
class ParsedParadigms:
    lines: list[ParadigmLine]
    problems: list[Problem]


def read_paradigms(file: File) -> ParsedParadigms:
    """A form that an export marks as predicted is read as missing, so it is never learned from."""
    sheets = read_sheets(file, score=_valid_rows)
    limits.refuse_over(MOST_ROWS, sum(len(s.rows) for s in sheets), what="rows", place=file.name)
    checked = [_checked(line) for sheet in sheets for line in _lines(sheet)]
    lines = [line for line in checked if isinstance(line, ParadigmLine)]
    if not lines:
        raise KinwordError(f"{file.name} has no rows of paradigms. {_LAYOUT}")
    problems = [problem for sheet in sheets for problem in _unread_columns(sheet)]
    return ParsedParadigms(lines, problems + [one for one in checked if isinstance(one, Problem)])


def read_training_paradigms(file: File) -> ParsedParadigms:
    """For a file to learn from, in which a row without a form is a fault."""
    reading = read_paradigms(file)
    lines = [line for line in reading.lines if line.form]
    if not lines:
        raise KinwordError(f"{file.name} has no forms to learn from. Fill in its forms.")
    empty = [
        Problem(line.place, f'"{line.lemma}" {line.tags_text} has no form.', "Fill it in.")
        for line in reading.lines
        if not line.form
    ]
    return ParsedParadigms(lines, reading.problems + empty)


def variants(form: str) -> list[str]:
    """The forms of a cell that is written `a ~ b`."""
    return [" ".join(one.split()) for one in form.split("~") if unify(one) not in _MISSING]


def usual_apostrophe(lines: Iterable[ParadigmLine]) -> str:
    """Models see all apostrophes as one. Their forms get the one that the user writes most."""
    counts = Counter("".join(line.lemma + line.form for line in lines))
    return next((letter for letter, _ in counts.most_common() if unify(letter) == MARK), MARK)


def _valid_rows(rows: list[Row], separator: str) -> float:
    """Score a separator by its header, then its valid rows. Semicolons, as in tags, lose a tie."""
    valid = sum(not isinstance(_checked(line), Problem) for line in _lines(Sheet("", rows)))
    has_header = find_header(rows, _COLUMNS, ["lemma", "tags"]) is not None
    return has_header * len(rows) + valid - 0.5 * (separator == ";")


def _lines(sheet: Sheet) -> Iterator[ParadigmLine]:
    rows = [row for row in sheet.rows if not row.cells[0].startswith("# ")]
    header = find_header(rows, _COLUMNS, ["lemma", "tags"]) or _grid_header(rows)
    if header is None:
        rows = _lemma_first(rows)
    for number, cells in rows:
        place = f"{sheet.name}, row {number}"
        if header is None:
            yield _unimorph(cells, place)
        elif number > header.number and "tags" in header.cells:
            values = dict.fromkeys(_COLUMNS, "") | dict(zip(header.cells, cells, strict=False))
            spilt = cells[len(header.cells) :] if header.cells[-1] == "tags" else []
            form = "" if values["status"].lower() in _NOT_FORMS else values["form"]
            tags = ";".join([values["tags"], *filter(None, spilt)])
            yield ParadigmLine(values["lemma"], form, tags, place)
        elif number > header.number:
            values = dict.fromkeys(header.cells, "") | dict(zip(header.cells, cells, strict=False))
            for heading in filter(_is_tag_heading, header.cells):
                yield ParadigmLine(values["lemma"], values[heading], heading, place)


def _grid_header(rows: list[Row]) -> Row | None:
    """A column of lemmas, and a column for each combination of tags."""
    header = find_header(rows, {"lemma": _COLUMNS["lemma"]}, ["lemma"])
    return header if header and sum(map(_is_tag_heading, header.cells)) > 1 else None


def _is_tag_heading(heading: str) -> bool:
    return _is_tags(heading) and heading.lower() not in _NOT_TAGS


def _is_tags(text: str) -> bool:
    """Whether a cell that no header explains holds tags, and not a word."""
    return bool(_GRID_HEADING.fullmatch(text)) or not STANDARD_TAGS.isdisjoint(parse_tags(text))


def _unread_columns(sheet: Sheet) -> Iterator[Problem]:
    has_tags = find_header(sheet.rows, _COLUMNS, ["lemma", "tags"])
    if not has_tags and (header := _grid_header(sheet.rows)):
        for heading in header.cells:
            if not _is_tags(heading) and heading.lower() not in _NOT_TAGS:
                cause = f'The column "{heading}" was not read.'
                yield Problem(sheet.name, cause, "If it has forms, head it with tags: N;GEN;PL.")


def _lemma_first(rows: list[Row]) -> list[Row]:
    """Reorder rows that begin with their tags.

    Of the other two columns, the lemmas are the one with fewer blanks, or else more repeats.
    """
    if not rows or not all(";" in row.cells[0] for row in rows):
        return rows
    columns = [[[*row.cells, "", ""][place] for row in rows] for place in (1, 2)]
    a, b = ((column.count(""), len(set(column))) for column in columns)
    if a == b:
        return rows
    cells = zip(rows, *(columns if a < b else columns[::-1]), strict=True)
    return [Row(row.number, [lemma, form, row.cells[0]]) for row, lemma, form in cells]


def _unimorph(cells: list[str], place: str) -> ParadigmLine:
    """Tags may come second. Between semicolons, unquoted ones spill into further cells."""
    lemma, form, tags, *rest = [*cells, "", ""]
    if ";" not in tags and (";" in form or (_is_tags(form) and not _is_tags(tags))):
        return ParadigmLine(lemma, tags, form, place)
    if ";" not in tags:
        tags = ";".join(filter(None, [tags, *rest])) if _is_tags(tags) else ""
    return ParadigmLine(lemma, form, tags, place)


def _checked(line: ParadigmLine) -> ParadigmLine | Problem:
    if max(map(len, line[:3])) > limits.WORD_LETTERS:
        return Problem(line.place, f"A cell has over {limits.WORD_LETTERS} letters.", "Shorten it.")
    if not unify(line.lemma) or (line.lemma in STANDARD_TAGS and not line.form.islower()):
        return Problem(line.place, "The lemma is missing.", _LAYOUT)
    if not _TAGS.fullmatch(line.tags_text) or len(line.tags) > _MOST_TAGS:
        text = line.tags_text
        found = f'"{text}" is not a list of tags.' if text else "It has no tags."
        return Problem(line.place, found, _LAYOUT)
    if not set(";\t\n").isdisjoint(line.lemma + line.form):
        return Problem(line.place, "A word has a semicolon, a tab or a line break.", _LAYOUT)
    is_predicted = line.form.startswith("*") and not line.lemma.startswith("*")
    return line if variants(line.form) and not is_predicted else line._replace(form="")
