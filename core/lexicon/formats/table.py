"""Word lists in CSV, TSV and spreadsheets, which includes EDICTOR's and LingPy's TSV."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from core.errors import KinwordError
from core.io import limits, sheets
from core.io.files import File
from core.io.sheets import Row, Sheet, heading_key
from core.io.workbooks import is_workbook
from core.lexicon.entries import Gloss
from core.lexicon.formats import wordlists
from core.lexicon.formats.columns import (
    HEADINGS,
    ROLES,
    TITLE_ROWS,
    Layout,
    code_of,
    find_layout,
    heading_language,
)
from core.lexicon.formats.source import (
    Options,
    OtherContentError,
    Source,
    UnknownLanguageError,
    homonym_number,
)

FORMAT = "Table"
EDICTOR = "EDICTOR"

_NUMBERED = re.compile(r"(.*?[^\s\d_])(?: ?([¹²³⁴-⁹₁-₉])| ?\(([1-9])\)|[ _]?([1-9])| (I{1,3}|IV))")
_LOST_LETTER = re.compile(r"\?[^\W\d_]")


class UnknownColumnsError(OtherContentError):
    """`rows` are the first rows of the table, for the user to choose the columns from."""

    def __init__(self, name: str, rows: list[Row]) -> None:
        super().__init__(
            f'{name} has no column headed "word". Add a first row that names the columns '
            "(word, gloss, pos), or say which is which: by heading, as in --column Sana=word, "
            "or without a header by number, as in --column 1=word --column 2=gloss."
        )
        self.rows = rows


def read(file: File, options: Options) -> Source:
    source = Source(file, FORMAT, options)
    laid_out = [(sheet, find_layout(sheet.rows, options)) for sheet in _sheets(file, options)]
    if not any(layout for _, layout in laid_out):
        top = laid_out[0][0].rows[:TITLE_ROWS] if laid_out else []
        if (
            top
            and not options.language
            and sum(bool(heading_language(c)) for c in top[0].cells) > 1
        ):
            raise UnknownLanguageError(file.name)
        raise UnknownColumnsError(file.name, top)
    for sheet, layout in laid_out:
        if layout is None:
            source.skip(sheet.name, 'The sheet has no column headed "word".', "Add the heading.")
            continue
        source.columns = source.columns or list(zip(layout.headings, layout.roles, strict=True))
        if "doculect" in map(heading_key, layout.headings):
            source.format = EDICTOR
        _read_rows(source, sheet, layout)
        _note_unused_columns(source, sheet, layout)
    if any(role == "concept" for _, role in source.columns):
        wordlists.mark_transcriptions(source)
        wordlists.separate_local_sets(source)
    else:
        _split_off_homonym_numbers(source)
    return source


def _sheets(file: File, options: Options) -> list[Sheet]:
    if is_workbook(file):
        return sheets.read_sheets(file)
    named = [heading for heading in options.columns if not heading.isdecimal()]
    headings = {"word": [*named, *HEADINGS["word"], *HEADINGS["transcription"]]}
    found = sheets.read_sheets(file, score=sheets.header_width(headings, ["word"]))
    layout = find_layout(found[0].rows, options)
    return found if layout and layout.header else sheets.read_sheets(file)


def _note_unused_columns(source: Source, sheet: Sheet, layout: Layout) -> None:
    """Where no column was taken for glosses, one with an unknown heading is likely to be it."""
    unused = [h for h, role in zip(layout.headings, layout.roles, strict=True) if h and not role]
    if unused and not source.options.columns and {"gloss", "concept"}.isdisjoint(layout.roles):
        source.doubt(
            sheet.name,
            f"No glosses were read, and these columns were left out: {', '.join(unused[:8])}.",
            'If one of them holds translations, head it "gloss" or give it that role.',
        )


def _split_off_homonym_numbers(source: Source) -> None:
    """`kuusi¹` beside `kuusi²` is a homonym number. A lone `m²`, or a tone in IPA, is not."""
    matches = [
        None if entry.homonym or entry.transcribed else _NUMBERED.fullmatch(entry.headword)
        for entry in source.entries
    ]
    numbered = {n: (m[1], homonym_number(m[m.lastindex or 0])) for n, m in enumerate(matches) if m}
    series = defaultdict(set)
    for word, number in numbered.values():
        series[word].add(number)
    for n, (word, number) in numbered.items():
        if {1, 2} <= series[word]:
            source.entries[n] = replace(source.entries[n], headword=word, homonym=number or 0)


def _read_rows(source: Source, sheet: Sheet, layout: Layout) -> None:
    size = len(sheet.rows) * len(layout.roles)
    limits.refuse_over(limits.CELLS, size, what="cells", place=sheet.name)
    column = {role: n for n, role in enumerate(layout.roles) if role}
    gloss_columns = [
        (n, heading_language(layout.headings[n]))
        for n, role in enumerate(layout.roles)
        if role == "gloss"
    ]
    keys = [heading_key(heading) for heading in layout.headings]
    if not source.options.columns and "word" in column and keys.count(keys[column["word"]]) > 1:
        raise KinwordError(
            f"{sheet.name}, row {layout.header} has two columns for the word. Rename one."
        )
    spaced = "transcription" in column and keys[column["transcription"]] in ("tokens", "segments")
    if "language" not in column and not source.options.language:
        raise UnknownLanguageError(source.file.name)
    for row in sheet.rows:
        is_comment = source.format == EDICTOR and row.cells[0].startswith(("#", "@"))
        if row.number <= layout.header or row.cells == layout.headings or is_comment:
            continue
        place = f"{sheet.name}, row {row.number}"
        if layout.header and any(row.cells[len(layout.roles) :]):
            source.doubt(
                place,
                "The row has more cells than the header, and the last were left out.",
                "Put quotation marks around a cell that holds the separator.",
            )
        cells = row.cells + [""] * (len(layout.roles) - len(row.cells))
        values = dict.fromkeys(ROLES, "") | {role: cells[n] for role, n in column.items()}
        glosses = [(cells[n], language) for n, language in gloss_columns if cells[n]]
        _add(source, place, values, glosses, spaced=spaced)


def _add(
    source: Source,
    place: str,
    values: dict[str, str],
    glosses: list[tuple[str, str]],
    *,
    spaced: bool,
) -> None:
    language = code_of(values["language"]) if values["language"] else source.options.language
    if not language:
        source.skip(place, "The row names no language.", "Fill in its language.")
        return
    transcription = values["transcription"].replace(" ", "") if spaced else values["transcription"]
    word = values["word"] or transcription
    if _LOST_LETTER.search(word.removeprefix("?") if values["concept"] else word):
        cause = f'"{word[:60]}" has a question mark in place of a letter.'
        source.skip(
            place, cause, 'Save the spreadsheet as XLSX or "CSV UTF-8", which keep č and đ.'
        )
        return
    cognate_set = values["cognate_set"]
    found = tuple(_glosses(source, glosses or [(values["concept"], "")], values["gloss_lang"]))
    for form in wordlists.variants(word):
        source.add(
            place,
            language,
            form,
            pos=values["pos"],
            homonym=values["homonym"],
            glosses=found,
            transcribed=not values["word"],
            concept=values["concept"],
            # In LingPy's convention, 0 is no set and a negative id marks a loan.
            cognate_set="" if cognate_set in ("0", "?") else cognate_set.removeprefix("-"),
            borrowed=cognate_set.startswith("-"),
        )


def _glosses(source: Source, cells: list[tuple[str, str]], language: str) -> Iterator[Gloss]:
    # `kinword words` lists several languages for a cell whose glosses are in more than one.
    code = code_of(language) if language and "," not in language else ""
    for text, of_column in cells:
        yield from source.senses(text, of_column or code)
