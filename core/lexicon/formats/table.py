"""Word lists in CSV, TSV and spreadsheets, which includes EDICTOR's and LingPy's TSV."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.errors import KinwordError
from core.io import limits, sheets
from core.io.files import File
from core.io.sheets import Row, Sheet, heading_key
from core.io.workbooks import is_workbook
from core.lexicon.entries import Gloss
from core.lexicon.formats import wordlists
from core.lexicon.formats.layout import (
    HEADINGS,
    ROLES,
    ColumnLayout,
    chosen_roles,
    code_of,
    find_layout,
    heading_language,
    is_named,
    named_language,
)
from core.lexicon.formats.source import Options, OtherContentError, ParsedFile, UnknownLanguageError

FORMAT = "Table"
EDICTOR = "EDICTOR"

_LOST_LETTER = re.compile(r"\?[^\W\d_]")
_REMARK = re.compile(r" \([^()]*[^\W\d_][^()]*\)$")
_LINGPY_HEADER = re.compile(r"^ID\t.*\b(DOCULECT|TAXA|TAXON)\b", re.MULTILINE | re.IGNORECASE)
_LINGPY_BLOCK = re.compile(r"<(\w+)[^<>]*>\s*")
_TOTAL = re.compile(
    r"(grand )?(total\w?|sum|summa|count|yhteensä|yht|kokku|oktiibuot|i alt|итого|всего)\b[\W\d]*",
    re.IGNORECASE,
)
_FOOTER_ROWS = 10


class UnknownColumnsError(OtherContentError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f'{name} has no column headed "word". Add a first row that names the columns '
            "(word, gloss, pos), or say which is which: by heading, as in --column Sana=word, "
            "or without a header by number, as in --column 1=word --column 2=gloss."
        )


@dataclass(frozen=True, slots=True)
class WordSheet:
    """A sheet with its layout. `title` is empty if the file has no other sheet."""

    place: str
    title: str
    rows: list[Row]
    layout: ColumnLayout


def read(file: File, options: Options) -> ParsedFile:
    source = ParsedFile(file, FORMAT, options)
    found = word_sheets(file, options, source.unread)
    wanted = [s for s in found if s.layout.has_words and s.title not in options.left_out]
    if not wanted:
        top = found[0].rows[0].cells if found and found[0].rows else []
        if sum(bool(heading_language(cell)) for cell in top) > 1 and not options.language:
            raise UnknownLanguageError(file.name)
        raise UnknownColumnsError(file.name)
    _refuse_doubtful_columns(wanted, options)
    languages = _sheet_languages(source, wanted)
    for sheet in found:
        if sheet.title not in languages:
            source.unread[f"sheet {sheet.title}"] += 1
            continue
        if "doculect" in map(heading_key, sheet.layout.headings):
            source.format = EDICTOR
        _read_rows(source, sheet, languages[sheet.title])
    if any("concept" in sheet.layout.roles for sheet in wanted):
        wordlists.mark_transcriptions(source)
        wordlists.separate_local_sets(source)
    else:
        wordlists.split_off_homonym_numbers(source)
    return source


def word_sheets(
    file: File, options: Options, unread: Counter[str] | None = None
) -> list[WordSheet]:
    """Every sheet that has content, whether or not it has a column of words."""
    found = sheets.read_sheets(file) if is_workbook(file) else [_text_sheet(file, options, unread)]
    titles = (sheet.name.removeprefix(file.name).removeprefix(", sheet ") for sheet in found)
    return [
        WordSheet(sheet.name, title, sheet.rows, find_layout(sheet.rows, title, options))
        for sheet, title in zip(found, titles, strict=True)
    ]


def _text_sheet(file: File, options: Options, unread: Counter[str] | None) -> Sheet:
    if _LINGPY_HEADER.search(file.text()):
        lines = _without_lingpy_blocks(file.lines(), Counter() if unread is None else unread)
        file = replace(file, data="\n".join(lines).encode())
    named = [heading for heading in chosen_roles(options, "") if not heading.isdecimal()]
    headings = {"word": [*named, *HEADINGS["word"], *HEADINGS["transcription"]]}
    (sheet,) = sheets.read_sheets(file, score=sheets.header_width(headings, ["word"]))
    layout = find_layout(sheet.rows, "", options)
    is_headed = layout.header and not layout.is_guessed
    if is_headed and sheets.find_header(sheet.rows, headings, ["word"]):
        return sheet
    return sheets.read_sheets(file)[0]


def _without_lingpy_blocks(lines: list[str], unread: Counter[str]) -> Iterator[str]:
    """The lines, with comments, settings and blocks such as `<scorer>` emptied."""
    block = ""
    for line in lines:
        if not block and (opening := _LINGPY_BLOCK.fullmatch(line)):
            block = opening[1]
            unread[f"block <{block}>"] += 1
        yield "" if block or line.startswith(("#", "@")) else line
        if line.startswith(f"</{block}>"):
            block = ""


def _refuse_doubtful_columns(found: list[WordSheet], options: Options) -> None:
    for number in (int(key) for key in options.columns if key.isdecimal()):
        headings = {"".join(s.layout.headings[number - 1 : number]) for s in found} - {""}
        if len(set(map(heading_key, headings))) > 1:
            raise KinwordError(
                f"Column {number} is {' or '.join(sorted(headings))}, depending on the sheet. "
                "Give its heading, or its sheet too, as in "
                f"--column '{found[0].title}!{number}=gloss'."
            )
    for sheet in found:
        layout, is_chosen = sheet.layout, "word" in chosen_roles(options, sheet.title).values()
        if not is_chosen and (rivals := layout.rivals(options.language)):
            raise KinwordError(
                f"{sheet.place}, row {layout.header} has two columns that may hold the words: "
                f"{' and '.join(rivals[:2])}. Say which, as in "
                f"--column {layout.roles.index('word') + 1}=word."
            )


def _sheet_languages(source: ParsedFile, found: list[WordSheet]) -> dict[str, str]:
    """The language of each sheet that is to be read. Sheets may be titled by their languages."""
    wanted = source.options.language
    if own := [sheet.title for sheet in found if is_named(sheet.title, wanted)]:
        return dict.fromkeys(own, wanted)
    named = {sheet.title: named_language(sheet.title) for sheet in found}
    if wanted and any(named.values()):
        titles = ", ".join(title for title, language in named.items() if language)
        cause = f"These sheets are titled as other languages, but were read as {wanted}: {titles}."
        source.warn(source.file.name, cause, "Check which is right.")
    return {title: wanted or language for title, language in named.items()}


def _read_rows(source: ParsedFile, sheet: WordSheet, language: str) -> None:
    layout, width = sheet.layout, len(sheet.layout.roles)
    limits.refuse_over(limits.CELLS, len(sheet.rows) * width, what="cells", place=sheet.place)
    column = {role: n for n, role in enumerate(layout.roles) if role}
    gloss_columns = [
        (n, heading_language(layout.headings[n]))
        for n, role in enumerate(layout.roles)
        if role == "gloss"
    ]
    keys = [heading_key(heading) for heading in layout.headings]
    spaced = "transcription" in column and keys[column["transcription"]] in ("tokens", "segments")
    if "language" not in column and not language:
        raise UnknownLanguageError(source.file.name)
    if "concept" in column and keys[column["concept"]] in HEADINGS["word"]:
        cause = f"The column {layout.headings[column['concept']]} was read as the concepts."
        source.warn(source.file.name, cause, "If it holds the words, give it that role.")
    rows = _body(source, sheet)
    _count_unread_columns(source, layout, rows, column)
    blank = dict.fromkeys(ROLES, "")
    for row in rows:
        place = f"{sheet.place}, row {row.number}"
        if any(row.cells[width:]):
            source.warn(
                place,
                "The row has more cells than the header, and the last were left out.",
                "Put quotation marks around a cell that holds the separator.",
            )
        cells = row.cells + [""] * (width - len(row.cells))
        values = blank | {role: cells[n] for role, n in column.items()}
        glosses = [(cells[n], of_column) for n, of_column in gloss_columns if cells[n]]
        if spaced:
            values["transcription"] = values["transcription"].replace(" ", "")
        own = code_of(values["language"]) if values["language"] else language
        _add(source, place, own, values, glosses)


def _body(source: ParsedFile, sheet: WordSheet) -> list[Row]:
    """The rows of words: not the title, the header or its repeats, totals or footnotes."""
    header, headings = sheet.layout.header, sheet.layout.headings
    for row in sheet.rows:
        if row.number > header:
            break
        cells = list(filter(None, row.cells))
        if sheet.layout.is_guessed or not all(cell in " ".join(headings) for cell in cells):
            source.unread[f'row {row.number} "{", ".join(cells)[:40]}"'] += 1
    has_comments = source.format == EDICTOR
    rows = [
        row
        for row in sheet.rows
        if row.number > header
        and row.cells != headings
        and not (has_comments and row.cells[0].startswith(("#", "@")))
    ]
    for _ in range(_FOOTER_ROWS):
        if len(rows) < 2 or not _is_footer(rows[-1], rows[: -_FOOTER_ROWS - 2 : -1][1:]):
            break
        number, cells = rows.pop()
        cause = f'"{"  ".join(filter(None, cells))[:60]}" is a total or a note under the table.'
        source.skip(f"{sheet.place}, row {number}", cause, "If it is a word, move it up.")
    return rows


def _is_footer(row: Row, above: list[Row]) -> bool:
    """`above` are the rows before it, nearest first."""
    first, *others = filter(None, row.cells)
    is_apart = bool(above) and row.number - above[-1].number > len(above)
    if _TOTAL.fullmatch(first):
        is_counted = others or is_apart or not first[-1].isalpha()
        return bool(is_counted) and not any(c.isalpha() for cell in others for c in cell)
    return not others and (": " in first or (is_apart and first.count(" ") > 2))


def _count_unread_columns(
    source: ParsedFile, layout: ColumnLayout, rows: list[Row], column: dict[str, int]
) -> None:
    """A transcription is read only in a row that has no word."""
    for n, (heading, role) in enumerate(zip(layout.headings, layout.roles, strict=True)):
        is_spare = role == "transcription" and "word" in column
        if is_spare or (role != "gloss" and column.get(role) != n):
            filled = (cells for _, cells in rows if len(cells) > n and cells[n])
            lost = (c for c in filled if not is_spare or any(c[column["word"] :][:1]))
            source.unread[f"column {heading or n + 1}"] += sum(1 for _ in lost)


def _add(
    source: ParsedFile,
    place: str,
    language: str,
    values: dict[str, str],
    glosses: list[tuple[str, str]],
) -> None:
    if not language:
        source.skip(place, "The row names no language.", "Fill in its language.")
        return
    word, concept = values["word"] or values["transcription"], values["concept"]
    if "?" in word and _LOST_LETTER.search(word.removeprefix("?") if concept else word):
        cause = f'"{word[:60]}" has a question mark in place of a letter.'
        remedy = 'Save the spreadsheet as XLSX or "CSV UTF-8", which keep č and đ.'
        source.skip(place, cause, remedy)
        return
    cognate_set = wordlists.set_id(values["cognate_set"])
    found = tuple(_glosses(source, glosses or [(concept, "")], values["gloss_lang"]))
    for form in [word] if word.isalpha() else _forms(source, place, values):
        source.add(
            place,
            language,
            form,
            pos=values["pos"],
            homonym=values["homonym"],
            glosses=found,
            transcribed=not values["word"],
            concept=concept,
            # In LingPy's convention, a negative id marks a loan.
            cognate_set=cognate_set.removeprefix("-"),
            borrowed=cognate_set.startswith("-"),
        )


def _forms(source: ParsedFile, place: str, values: dict[str, str]) -> list[str]:
    word = values["word"]
    if not word:
        return wordlists.variants(values["transcription"])
    forms = wordlists.typed_variants(word)
    if not values["concept"]:
        if len(forms) > 1 and "~" not in word:
            cause = f'"{word[:60]}" was read as {len(forms)} variants.'
            source.warn(place, cause, "If it is one phrase, leave out its punctuation.")
        return forms
    source.unread["remarks in brackets after a form"] += sum(bool(_REMARK.search(f)) for f in forms)
    return [_REMARK.sub("", form) for form in forms]


def _glosses(source: ParsedFile, cells: list[tuple[str, str]], language: str) -> Iterator[Gloss]:
    # `kinword words` lists several languages for a cell whose glosses are in more than one.
    code = code_of(language) if language and "," not in language else ""
    for text, of_column in cells:
        yield from source.senses(text, of_column or code)
