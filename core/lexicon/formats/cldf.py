"""CLDF word lists: a metadata file and its tables, or the tables alone under their usual names.

The tables are read here, not by pycldf, which needs a folder on disk and follows any address
that the metadata gives.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from core.errors import KinwordError
from core.io.files import File
from core.io.sheets import read_sheets
from core.lexicon.formats import wordlists
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import is_known, language_code

FORMAT = "CLDF"

_USUAL_FILES = {
    "FormTable": "forms.csv",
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
}

_Rows = list[tuple[str, dict[str, str]]]


@dataclass(frozen=True, slots=True)
class _TableSchema:
    file_name: str
    columns: dict[str, str] = field(default_factory=dict)
    separator: str = ","


def describing_file(files: Sequence[File]) -> File | None:
    """Of the files in one folder, the one that makes them a CLDF data set."""
    described = (f for f in files if f.suffix == ".json" and b"cldf.clld.org" in f.data)
    bare = (f for f in files if _base(f) == "forms.csv" and b"Parameter_ID" in f.data[:2000])
    return next(described, None) or next(bare, None)


def table_names(metadata: File) -> list[str]:
    """The files that are read with this one."""
    return [table.file_name for table in _described(metadata)[1].values()]


def belongs(file: File, described_by: File) -> bool:
    """Whether a file of the same folder is part of the data set, and so no dictionary itself."""
    return file.suffix in (".csv", ".json", ".bib") or _base(file) in table_names(described_by)


def read(described_by: File, files: Sequence[File], options: Options) -> Source:
    about, tables = _described(described_by)
    by_name = {_base(file): file for file in files}
    if "FormTable" not in tables:
        raise KinwordError(f"{described_by.name} is not a CLDF word list: it has no FormTable.")
    missing = [table.file_name for table in tables.values() if table.file_name not in by_name]
    if missing and described_by.suffix == ".json":
        raise KinwordError(
            f"{described_by.name} needs {', '.join(missing)}. Give them with it, or zip the folder."
        )
    rows = {kind: _rows(by_name.get(table.file_name), table) for kind, table in tables.items()}
    source = Source(by_name[tables["FormTable"].file_name], FORMAT, options)
    source.title = str(about.get("rdf:ID") or about.get("dc:title") or "")[:80]
    source.credit = str(about.get("dc:bibliographicCitation") or about.get("dc:title") or "")
    source.licence = str(about.get("dc:license") or "")
    _add_forms(source, rows)
    wordlists.mark_transcriptions(source)
    return source


def _add_forms(source: Source, rows: dict[str, _Rows]) -> None:
    def table(kind: str) -> list[dict[str, str]]:
        return [row for _, row in rows.get(kind, [])]

    languages = _language_codes(table("LanguageTable"))
    concepts = {row.get("id"): row.get("name", "") for row in table("ParameterTable")}
    sets = _cognate_sets(table("CognateTable"))
    # A word from outside the data set was often borrowed by an ancestor, and inherited since.
    loans = (row for row in table("BorrowingTable") if row.get("sourceFormReference"))
    borrowed = {row.get("targetFormReference") for row in loans}
    for place, row in rows["FormTable"]:
        language, parameter = row.get("languageReference", ""), row.get("parameterReference", "")
        if not language.strip("?-"):
            source.skip(place, "The form names no language.", "Fill in its Language_ID.")
            continue
        concept = concepts.get(parameter) or parameter
        for form in wordlists.variants(row.get("form") or row.get("value", "")):
            source.add(
                place,
                languages.get(language) or language_code(language),
                form,
                pos=row.get("partOfSpeech", ""),
                glosses=source.senses(concept, source.options.gloss_language or "eng"),
                concept=concept,
                cognate_set=sets.get(row.get("id", ""), ""),
                borrowed=row.get("id") in borrowed or row.get("Loan") == "true",
            )


def _cognate_sets(cognates: list[dict[str, str]]) -> dict[str, str]:
    """Each form's set. A form in doubt or in several, as a compound is, must not join them up."""
    counts = Counter(row.get("formReference") for row in cognates)
    return {
        row.get("formReference", ""): row.get("cognatesetReference", "")
        for row in cognates
        if counts[row.get("formReference")] == 1
        and row.get("Doubt") != "true"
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
    terms = {c["name"]: _term(c["propertyUrl"]) for c in columns if "#" in c.get("propertyUrl", "")}
    dialect = table.get("dialect") or about.get("dialect") or {}
    (separator,) = dialect.get("delimiter", ",")
    return _TableSchema(PurePosixPath(table["url"]).name, terms, separator)


def _rows(file: File | None, table: _TableSchema) -> _Rows:
    """Each row's place, and its cells by the CLDF term for their column."""
    rows = read_sheets(file, separator=table.separator)[0].rows if file else []
    if file is None or not rows:
        return []
    described = table.columns.values()
    usual = {name: term for name, term in _USUAL_COLUMNS.items() if term not in described}
    terms = [(usual | table.columns).get(heading, heading) for heading in rows[0].cells]
    return [
        (f"{file.name}, row {row.number}", dict(zip(terms, row.cells, strict=False)))
        for row in rows[1:]
    ]


def _term(url: str) -> str:
    return url.rpartition("#")[2]


def _base(file: File) -> str:
    return PurePosixPath(file.name).name
