"""Word lists in CSV, TSV and spreadsheets, which includes EDICTOR's and LingPy's TSV."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from core import limits, sheets
from core.errors import KinwordError
from core.files import File
from core.lexicon.entries import Gloss
from core.lexicon.formats import wordlists
from core.lexicon.formats.source import Options, Source, UnknownLanguageError
from core.lexicon.languages import is_known, language_code
from core.sheets import Row, Sheet, heading_key

FORMAT = "Table"
EDICTOR = "EDICTOR"

# For each role, its headings with the likeliest first.
ROLES = {
    "word": "word headword lemma lexeme form counterpart words entry term value orthography "
    "hakusana sana oppslagsord ord märksõna sõna sátni слово",
    "gloss": "gloss glosses meaning meanings translation translations definition käännös merkitys "
    "oversettelse betydning tõlge tähendus перевод значение",
    "gloss_lang": "glosslang glosslanguage translationlanguage",
    "pos": "pos partofspeech wordclass upos sanaluokka ordklasse sõnaliik частьречи",
    "homonym": "homonym homonymnumber hom hm hid",
    "language": "language lang doculect languageid languagecode taxon taxa kieli språk keel язык",
    "concept": "concept parameterid",
    "cognate_set": "cognateset cogid cognatesetid cognacy cognates",
    "transcription": "transcription ipa tokens segments",
}
_HEADINGS = {role: headings.split() for role, headings in ROLES.items()}
_TITLE_ROWS = 30


class UnknownColumnsError(KinwordError):
    """`rows` are the first rows of the table, for the user to choose the columns from."""

    def __init__(self, name: str, rows: list[Row]) -> None:
        super().__init__(
            f'{name} has no column headed "word". Add a first row that names the columns '
            "(word, gloss, pos), or say which is which, as in --column 1=word --column 2=gloss."
        )
        self.rows = rows


class _Layout(NamedTuple):
    """The header's row number, 0 if there is none, and each column's heading and role."""

    header: int
    headings: list[str]
    roles: list[str]


def read(file: File, options: Options) -> Source:
    source = Source(file, FORMAT, options)
    laid_out = [(sheet, _layout(sheet, options.columns)) for sheet in _sheets(file, options)]
    if not any(layout for _, layout in laid_out):
        raise UnknownColumnsError(file.name, laid_out[0][0].rows[:_TITLE_ROWS] if laid_out else [])
    for sheet, layout in laid_out:
        if layout is None:
            source.skip(sheet.name, 'The sheet has no column headed "word".', "Add the heading.")
            continue
        source.columns = source.columns or list(zip(layout.headings, layout.roles, strict=True))
        if "doculect" in map(heading_key, layout.headings):
            source.format = EDICTOR
        _read_rows(source, sheet, layout)
    if any(role == "concept" for _, role in source.columns):
        wordlists.mark_transcriptions(source)
        wordlists.separate_local_sets(source)
    return source


def _sheets(file: File, options: Options) -> list[Sheet]:
    if file.suffix in sheets.WORKBOOK_SUFFIXES:
        return sheets.read_sheets(file)
    named = [heading for heading in options.columns if not heading.isdecimal()]
    headings = {"word": [*named, *_HEADINGS["word"], *_HEADINGS["transcription"]]}
    separator = sheets.separator_by_header(file.text(), headings, ["word"])
    found = sheets.read_sheets(file, separator=separator)
    layout = _layout(found[0], options.columns)
    return found if layout and layout.header else sheets.read_sheets(file)


def _layout(sheet: Sheet, chosen: Mapping[str, str]) -> _Layout | None:
    top = sheet.rows[:_TITLE_ROWS]
    by_heading = {key: role for key, role in chosen.items() if not key.isdecimal()}
    for index, row in enumerate(top):
        found = _roles(row.cells, by_heading)
        # In a list without a header, a row that happens to hold the word "form" is no header.
        titled = all(sum(map(bool, above.cells)) == 1 for above in top[:index])
        if _has_words(found) and (sum(map(bool, found)) > 1 or (titled and index < 4)):
            return _Layout(row.number, row.cells, _roles(row.cells, chosen))
    numbers = [str(n + 1) for n in range(max((len(row.cells) for row in top), default=0))]
    roles = _roles(numbers, chosen)
    return _Layout(0, numbers, roles) if _has_words(roles) else None


def _has_words(roles: list[str]) -> bool:
    return "word" in roles or "transcription" in roles


def _roles(headings: list[str], chosen: Mapping[str, str]) -> list[str]:
    """Each column's role: the user's choice, or else what its heading says."""
    keys = [heading_key(heading) for heading in headings]
    choices = {heading_key(key): role for key, role in chosen.items()}
    roles = [choices.get(str(n), choices.get(key)) for n, key in enumerate(keys, start=1)]
    for role, known in _HEADINGS.items():
        free = [n for n, key in enumerate(keys) if roles[n] is None and key in known]
        if free and role not in roles:
            roles[min(free, key=lambda n: known.index(keys[n]))] = role
    return [
        role if role is not None else "gloss" if _heads_glosses(heading) else ""
        for heading, role in zip(headings, roles, strict=True)
    ]


def _heads_glosses(heading: str) -> bool:
    """Whether this is a further gloss column: `gloss 2`, `gloss_fin` or `English`."""
    first = next(iter(re.findall(r"[^\W\d_]+", heading.casefold())), "")
    if first in _HEADINGS["gloss"]:
        numbered = heading_key(heading).rstrip("0123456789") == first
        return numbered or bool(_heading_language(heading))
    return len(heading) > 3 and bool(_heading_language(heading))


def _heading_language(heading: str) -> str:
    parts = re.findall(r"[^\W\d_]+", heading.casefold())
    name = " ".join(part for part in parts if part not in _HEADINGS["gloss"])[:40]
    return code if name and is_known(code := _code(name)) else ""


def _code(name: str) -> str:
    try:
        return language_code(name)
    except KinwordError:
        return ""


def _read_rows(source: Source, sheet: Sheet, layout: _Layout) -> None:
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
    language = _code(values["language"]) if values["language"] else source.options.language
    if not language:
        source.skip(place, "The row names no language.", "Fill in its language.")
        return
    transcription = values["transcription"].replace(" ", "") if spaced else values["transcription"]
    word = values["word"] or transcription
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
    code = _code(language) if language and "," not in language else ""
    for text, heading_language in cells:
        yield from source.senses(text, heading_language or code)
