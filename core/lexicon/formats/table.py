"""Word lists in CSV, TSV and spreadsheets, which includes EDICTOR's and LingPy's TSV."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from core.errors import KinwordError
from core.io import limits, sheets
from core.io.files import File
from core.io.sheets import Row, Sheet, heading_key
from core.io.workbooks import is_workbook
from core.lexicon.entries import Gloss
from core.lexicon.formats import wordlists
from core.lexicon.formats.source import (
    Options,
    OtherContentError,
    Source,
    UnknownLanguageError,
    homonym_number,
)
from core.lexicon.languages import SUGGESTED, is_known, language_code

FORMAT = "Table"
EDICTOR = "EDICTOR"

_NUMBERED = re.compile(r"(.*?[^\s\d_])(?: ?([¹²³⁴-⁹₁-₉])| ?\(([1-9])\)|[ _]?([1-9])| (I{1,3}|IV))")
_LOST_LETTER = re.compile(r"\?[^\W\d_]")

# For each role, its headings with the likeliest first.
ROLES = {
    "word": "word headword lemma lexeme form counterpart words entry term value orthography "
    "hakusana sana oppslagsord uppslagsord ord märksõna sõna sátni слово",
    "gloss": "gloss glosses meaning meanings translation translations definition käännös merkitys "
    "selitys oversettelse översättning betydning betydelse tõlge tähendus jorgalus перевод "
    "значение",
    "gloss_lang": "glosslang glosslanguage translationlanguage",
    "pos": "pos partofspeech wordclass upos sanaluokka ordklasse ordklass sõnaliik sátneluohkká "
    "частьречи",
    "homonym": "homonym homonymnumber hom hm hid",
    "language": "language lang doculect languageid languagecode taxon taxa kieli språk keel язык",
    "concept": "concept parameterid",
    "cognate_set": "cognateset cogid cognatesetid cognacy cognates",
    "transcription": "transcription ipa tokens segments",
}
_HEADINGS = {role: headings.split() for role, headings in ROLES.items()}
_TITLE_ROWS = 30


class _ColumnLayout(NamedTuple):
    """The header's row number, 0 if there is none, and each column's heading and role."""

    header: int
    headings: list[str]
    roles: list[str]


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
    layouts = [(sheet, _find_layout(sheet.rows, options)) for sheet in _sheets(file, options)]
    if not any(layout for _, layout in layouts):
        top = layouts[0][0].rows[:_TITLE_ROWS] if layouts else []
        language_columns = sum(bool(_heading_language(c)) for row in top[:1] for c in row.cells)
        if language_columns > 1 and not options.language:
            raise UnknownLanguageError(file.name)
        raise UnknownColumnsError(file.name, top)
    for sheet, layout in layouts:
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
    headings = {"word": [*named, *_HEADINGS["word"], *_HEADINGS["transcription"]]}
    found = sheets.read_sheets(file, score=sheets.header_width(headings, ["word"]))
    layout = _find_layout(found[0].rows, options)
    return found if layout and layout.header else sheets.read_sheets(file)


def _note_unused_columns(source: Source, sheet: Sheet, layout: _ColumnLayout) -> None:
    """Where no column was taken for glosses, one with an unknown heading is likely to be it."""
    unused = [h for h, role in zip(layout.headings, layout.roles, strict=True) if h and not role]
    if unused and not source.options.columns and {"gloss", "concept"}.isdisjoint(layout.roles):
        source.warn(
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


def _read_rows(source: Source, sheet: Sheet, layout: _ColumnLayout) -> None:
    size = len(sheet.rows) * len(layout.roles)
    limits.refuse_over(limits.CELLS, size, what="cells", place=sheet.name)
    column = {role: n for n, role in enumerate(layout.roles) if role}
    gloss_columns = [
        (n, _heading_language(layout.headings[n]))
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
            source.warn(
                place,
                "The row has more cells than the header, and the last were left out.",
                "Put quotation marks around a cell that holds the separator.",
            )
        cells = row.cells + [""] * (len(layout.roles) - len(row.cells))
        values = dict.fromkeys(ROLES, "") | {role: cells[n] for role, n in column.items()}
        glosses = [(cells[n], language) for n, language in gloss_columns if cells[n]]
        if spaced:
            values["transcription"] = values["transcription"].replace(" ", "")
        _add(source, place, values, glosses)


def _add(
    source: Source,
    place: str,
    values: dict[str, str],
    glosses: list[tuple[str, str]],
) -> None:
    language = _code_of(values["language"]) if values["language"] else source.options.language
    if not language:
        source.skip(place, "The row names no language.", "Fill in its language.")
        return
    word = values["word"] or values["transcription"]
    if _LOST_LETTER.search(word.removeprefix("?") if values["concept"] else word):
        cause = f'"{word[:60]}" has a question mark in place of a letter.'
        remedy = 'Save the spreadsheet as XLSX or "CSV UTF-8", which keep č and đ.'
        source.skip(place, cause, remedy)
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
    code = _code_of(language) if language and "," not in language else ""
    for text, of_column in cells:
        yield from source.senses(text, of_column or code)


def _find_layout(rows: list[Row], options: Options) -> _ColumnLayout | None:
    """Find the header row and each column's role. None if no column is known to hold the words."""
    top, chosen = rows[:_TITLE_ROWS], options.columns
    by_heading = {key: role for key, role in chosen.items() if not key.isdecimal()}
    for at, row in enumerate(top):
        found = _roles(row.cells, by_heading, options.language)
        if _has_words(found) and (by_heading or _is_header(top, at, found)):
            return _ColumnLayout(row.number, row.cells, _roles(row.cells, chosen, options.language))
    numbers = [str(n + 1) for n in range(max((len(row.cells) for row in top), default=0))]
    roles = _roles(numbers, chosen, "")
    return _ColumnLayout(0, numbers, roles) if _has_words(roles) else None


def _heading_language(heading: str) -> str:
    """The language that a heading such as `English`, `gloss_fin` or `Word (sme)` names."""
    roles = _HEADINGS["word"] + _HEADINGS["gloss"]
    name = " ".join(part for part in _parts(heading) if part not in roles)
    return code if is_known(code := _code_of(name)) else ""


def _code_of(name: str) -> str:
    with suppress(KinwordError):
        return language_code(name)
    return ""


def _is_header(rows: list[Row], at: int, roles: list[str]) -> bool:
    """A list without a header may hold the word "form" or "sana", and "Entry" may head numbers."""
    column = roles.index("word" if "word" in roles else "transcription")
    below = [cell for row in rows[at + 1 :] for cell in row.cells[column : column + 1]]
    is_vague = heading_key(rows[at].cells[column]) in ("entry", "value")
    if is_vague and all(cell.isdecimal() for cell in below):
        return False
    keys = {heading_key(cell) for cell in rows[at].cells}
    if len(keys) == 2 and keys <= set(_HEADINGS["word"]):
        return False
    known = sum(map(bool, roles))
    return (known > 1 or at < 4) and (known > 2 or not _has_entries_above(rows, at))


def _has_entries_above(rows: list[Row], at: int) -> bool:
    """Whether data lies above row `at`. A title has a gap below it, fewer cells, or a phrase."""
    joined = (row for n, row in enumerate(rows[:at]) if rows[at].number - row.number == at - n)
    above = ([cell for cell in row.cells if cell] for row in joined)
    width = sum(map(bool, rows[at].cells))
    return any(len(cells) >= width and not re.search(r"[\s\d:#]", cells[0]) for cells in above)


def _has_words(roles: list[str]) -> bool:
    return "word" in roles or "transcription" in roles


def _roles(headings: list[str], chosen: Mapping[str, str], language: str) -> list[str]:
    """Each column's role: the user's choice, or else what its heading says."""
    keys = [heading_key(heading) for heading in headings]
    choices = {heading_key(key): role for key, role in chosen.items()}
    roles = [choices.get(str(n), choices.get(key)) for n, key in enumerate(keys, start=1)]
    for role, known in _HEADINGS.items():
        free = [n for n, key in enumerate(keys) if roles[n] is None and key in known]
        if free and role not in roles:
            roles[min(free, key=lambda n: known.index(keys[n]))] = role
    for n, heading in enumerate(headings):
        if roles[n] is None and "word" not in roles and _heads_words(heading, language):
            roles[n] = "word"
    # In a concept list, the other languages' columns hold their words, not translations.
    is_comparative = "concept" in roles and any(
        role == "word" and _heading_language(heading)
        for heading, role in zip(headings, roles, strict=True)
    )
    return [
        role if role is not None else "gloss" * (not is_comparative and _heads_glosses(heading))
        for heading, role in zip(headings, roles, strict=True)
    ]


def _heads_words(heading: str, language: str) -> bool:
    """Whether this is `North Sami`, `sme` or `Word (sme)` in a dictionary of that language."""
    is_gloss = any(part in _HEADINGS["gloss"] for part in _parts(heading))
    return bool(language) and not is_gloss and _named_language(heading) == language


def _heads_glosses(heading: str) -> bool:
    """Whether this is a further gloss column: `gloss 2`, `gloss_fin` or `English`."""
    numbered = heading_key(heading).rstrip("0123456789") in _HEADINGS["gloss"]
    return numbered or bool(_named_language(heading))


def _named_language(heading: str) -> str:
    """Many short headings, such as `no` and `ref`, are also the code of some language."""
    return _heading_language(heading) if len(heading) > 3 or heading.lower() in SUGGESTED else ""


def _parts(heading: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", heading.casefold())
