"""CLDF word lists and dictionaries: a metadata file and its tables, or the usual tables alone.

The tables are read here, not by pycldf, which needs a folder on disk and follows any address
that the metadata gives.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import PurePosixPath
from typing import Any

from core.errors import KinwordError
from core.io.encodings import encoding_named, with_encoding
from core.io.files import File
from core.io.sheets import read_sheets
from core.lexicon.formats import wordlists
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import is_known, language_code, tag_language

FORMAT = "CLDF"

_USUAL_FILES = {
    "FormTable": "forms.csv",
    "EntryTable": "entries.csv",
    "SenseTable": "senses.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
    "BorrowingTable": "borrowings.csv",
}
_USUAL_COLUMNS = {
    "ID": "id",
    "Name": "name",
    "Form": "form",
    "Value": "value",
    "Language_ID": "languageReference",
    "Parameter_ID": "parameterReference",
    "Form_ID": "formReference",
    "Target_Form_ID": "targetFormReference",
    "Source_Form_ID": "sourceFormReference",
    "Cognateset_ID": "cognatesetReference",
    "ISO639P3code": "iso639P3code",
    "Headword": "headword",
    "Part_Of_Speech": "partOfSpeech",
    "Description": "description",
    "Entry_ID": "entryReference",
}
# The columns that are read from the tables which hold words. The other tables only describe them.
_READ = {
    "FormTable": "id form value languageReference parameterReference partOfSpeech Loan",
    "EntryTable": "id headword languageReference partOfSpeech",
    "SenseTable": "id description entryReference",
}
_BARE_HEADINGS = {"forms.csv": b"Parameter_ID", "entries.csv": b"Headword"}

_Rows = list[tuple[str, dict[str, str]]]


@dataclass(frozen=True, slots=True)
class _TableSchema:
    """`columns` has the CLDF term for each heading, and `described` each term's metadata."""

    file_name: str
    columns: dict[str, str] = field(default_factory=dict)
    described: dict[str, dict[str, Any]] = field(default_factory=dict)
    separator: str | None = None
    encoding: str = ""

    def says(self, term: str, key: str) -> str:
        return str(self.described.get(term, {}).get(key) or "")

    def items(self, row: dict[str, str], term: str) -> list[str]:
        """A cell's values. It has several if the metadata gives its column a separator."""
        cell, separator = row.get(term, ""), self.says(term, "separator")
        return [item.strip() for item in cell.split(separator)] if separator else [cell]


def describing_file(files: Sequence[File]) -> File | None:
    """Of the files in one folder, the one that makes them a CLDF data set."""
    described = (f for f in files if f.suffix == ".json" and b"cldf.clld.org" in f.data)
    bare = (
        file
        for file in files
        if (heading := _BARE_HEADINGS.get(_base(file)))
        and all(part in file.data[:2000].partition(b"\n")[0] for part in (heading, b"Language_ID"))
    )
    return next(described, None) or next(bare, None)


def table_names(metadata: File) -> list[str]:
    """The files that are read with this one. A large table may be zipped."""
    tables = _described(metadata)[1].values()
    return [table.file_name + packed for table in tables for packed in ("", ".zip", ".gz")]


def belongs(file: File, described_by: File) -> bool:
    """Whether a file of the same folder is part of the data set, and so no dictionary itself."""
    return file.suffix in (".csv", ".json", ".bib") or _base(file) in table_names(described_by)


def read(described_by: File, files: Sequence[File], options: Options) -> ParsedFile:
    about, tables = _described(described_by)
    by_name = {_base(file): file for file in files}
    missing = [table.file_name for table in tables.values() if table.file_name not in by_name]
    if missing and described_by.suffix == ".json":
        raise KinwordError(
            f"{described_by.name} needs {', '.join(missing)}. Give them with it, or zip the folder."
        )
    found = {kind: by_name[t.file_name] for kind, t in tables.items() if t.file_name in by_name}
    main = next((kind for kind in ("EntryTable", "FormTable") if kind in found), None)
    if main is None:
        raise KinwordError(f"{described_by.name} has neither a FormTable nor an EntryTable.")
    source = ParsedFile(found[main], FORMAT, options)
    source.title = str(about.get("rdf:ID") or about.get("dc:title") or "")[:80]
    source.credit = str(about.get("dc:bibliographicCitation") or about.get("dc:title") or "")
    source.licence = str(about.get("dc:license") or "")
    rows = {kind: _rows(source, file, kind, tables[kind]) for kind, file in found.items()}
    if "EntryTable" in found:
        source.companions = [found["SenseTable"]] if "SenseTable" in found else []
        _add_entries(source, rows, tables)
        wordlists.split_off_homonym_numbers(source)
    if "FormTable" in found:
        _add_forms(source, rows, tables["FormTable"])
        wordlists.mark_transcriptions(source)
    listed = (PurePosixPath(str(table.get("url"))).name for table in about.get("tables", []))
    tabular = {*listed, *(name for name in by_name if name.endswith(".csv"))}
    source.unread.update(f"table {n}" for n in sorted(tabular - set(map(_base, found.values()))))
    return source


def _add_entries(
    source: ParsedFile, rows: dict[str, _Rows], tables: dict[str, _TableSchema]
) -> None:
    languages = _language_codes([row for _, row in rows.get("LanguageTable", [])])
    named = {row.get("languageReference", "") for _, row in rows["EntryTable"]}
    codes = {id_: languages.get(id_) or language_code(id_) for id_ in named if id_.strip("?-")}
    only = source.language(next(iter(codes.values()), "")) if len(codes) < 2 else ""
    senses, schema = defaultdict(list), tables.get("SenseTable", _TableSchema(""))
    for _, row in rows.get("SenseTable", []):
        senses[row.get("entryReference")].append(schema.items(row, "description"))
    gloss_language = tag_language(schema.says("description", "lang"))
    for place, row in rows["EntryTable"]:
        if not (language := only or codes.get(row.get("languageReference", ""))):
            source.skip(place, "The entry names no language.", "Fill in its Language_ID.")
            continue
        glosses = [
            replace(gloss, sense=number)
            for number, texts in enumerate(senses.pop(row.get("id"), []))
            for text in texts
            for gloss in source.senses(text, gloss_language)
        ]
        labels = tables["EntryTable"].items(row, "partOfSpeech")
        meanings = [Sense(label, glosses) for label in labels]
        source.add_senses(place, language, wordlists.variants(row.get("headword", "")), meanings)
    source.unread["senses of no entry"] += sum(map(len, senses.values()))


def _add_forms(source: ParsedFile, rows: dict[str, _Rows], schema: _TableSchema) -> None:
    def table(kind: str) -> list[dict[str, str]]:
        return [row for _, row in rows.get(kind, [])]

    languages = _language_codes(table("LanguageTable"))
    concepts = {row.get("id"): row.get("name", "") for row in table("ParameterTable")}
    sets = cognate_sets(table("CognateTable"))
    # A word from outside the data set was often borrowed by an ancestor, and inherited since.
    loans = (row for row in table("BorrowingTable") if row.get("sourceFormReference"))
    borrowed = {row.get("targetFormReference") for row in loans}
    for place, row in rows["FormTable"]:
        language = row.get("languageReference", "")
        if not language.strip("?-"):
            source.skip(place, "The form names no language.", "Fill in its Language_ID.")
            continue
        meanings = [concepts.get(id_) or id_ for id_ in schema.items(row, "parameterReference")]
        for form, concept in product(
            wordlists.variants(row.get("form") or row.get("value", "")), meanings
        ):
            source.add(
                place,
                languages.get(language) or language_code(language),
                form,
                pos=row.get("partOfSpeech", ""),
                glosses=source.senses(concept, source.options.gloss_language or "eng"),
                concept=concept,
                cognate_set=wordlists.set_id(sets.get(row.get("id", ""), "")),
                borrowed=row.get("id") in borrowed or row.get("Loan", "").lower() == "true",
            )


def cognate_sets(cognates: list[dict[str, str]]) -> dict[str, str]:
    """Each form's set. A form in doubt or in several, as a compound is, must not join them up."""
    counts = Counter(row.get("formReference") for row in cognates)
    return {
        row.get("formReference", ""): row.get("cognatesetReference", "")
        for row in cognates
        if counts[row.get("formReference")] == 1
        and row.get("Doubt", "").lower() != "true"
        and not row.get("cognatesetReference", "").endswith("?")
    }


def _language_codes(languages: list[dict[str, str]]) -> dict[str, str]:
    """The ISO code, except for doculects that have none or share one: they go by their names."""
    shared = Counter(row.get("iso639P3code") for row in languages)
    codes = {}
    for row in languages:
        iso, id_ = row.get("iso639P3code"), row.get("id", "")
        own = iso if iso and shared[iso] == 1 else id_ if is_known(id_) else row.get("name") or id_
        codes[id_] = language_code(own[:50])
    return codes


def _described(file: File) -> tuple[dict[str, Any], dict[str, _TableSchema]]:
    if file.suffix != ".json":
        return {}, {kind: _TableSchema(name) for kind, name in _USUAL_FILES.items()}
    about = file.json()
    try:
        return about, {
            kind: _table(table, about)
            for table in about["tables"]
            if (kind := _term(table.get("dc:conformsTo", ""))) in _USUAL_FILES
        }
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise KinwordError(
            f"{file.name} is not valid CLDF metadata. Check it with `cldf validate`."
        ) from error


def _table(table: dict[str, Any], about: dict[str, Any]) -> _TableSchema:
    columns = table.get("tableSchema", {}).get("columns", [])
    terms: dict[str, str] = {}
    described: dict[str, dict[str, Any]] = {}
    for column in columns:
        titles = column.get("titles", [])
        headings = [column.get("name", ""), *([titles] if isinstance(titles, str) else titles)]
        url = column.get("propertyUrl", "")
        term = _term(url) if "#" in url else _USUAL_COLUMNS.get(headings[0], "")
        if "#" in url:
            terms |= dict.fromkeys(headings, term)
        described.setdefault(term, column)
    dialect = table.get("dialect") or about.get("dialect") or {}
    (separator,) = dialect.get("delimiter", ",")
    encoding = encoding_named(dialect["encoding"]) if "encoding" in dialect else ""
    return _TableSchema(PurePosixPath(table["url"]).name, terms, described, separator, encoding)


def _rows(source: ParsedFile, file: File, kind: str, table: _TableSchema) -> _Rows:
    """Each row's place, and its cells by the CLDF term for their column."""
    file = with_encoding(file, table.encoding or source.options.encoding)
    rows = read_sheets(file, separator=table.separator)[0].rows
    if not rows:
        return []
    described = table.columns.values()
    usual = {name: term for name, term in _USUAL_COLUMNS.items() if term not in described}
    terms = [(usual | table.columns).get(heading, heading) for heading in rows[0].cells]
    for n, (heading, term) in enumerate(zip(rows[0].cells, terms, strict=True)):
        if kind in _READ and term not in _READ[kind].split():
            filled = sum(1 for _, cells in rows[1:] if len(cells) > n and cells[n])
            source.unread[f"column {heading}"] += filled
    return [
        (f"{file.name}, row {row.number}", dict(zip(terms, row.cells, strict=False)))
        for row in rows[1:]
    ]


def _term(url: str) -> str:
    return url.rpartition("#")[2]


def _base(file: File) -> str:
    return PurePosixPath(file.name).name
