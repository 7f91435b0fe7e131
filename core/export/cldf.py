"""A CLDF word list with cognate sets, alignments and borrowings (Forkel et al. 2018)."""

import csv
from pathlib import Path

from csvw import Dialect
from pycldf import Source, Wordlist

from core.export.cldf_rows import CldfTables, credit_key
from core.export.etymon_tables import HEADINGS, CldfRow
from core.export.findings import Credit, Findings
from core.io.files import File
from core.lexicon.formats.cldf_export import CHECKSUMS, TITLE, checksums, inert

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_EXTRA_COLUMNS = {
    "FormTable": f"{_TERMS}partOfSpeech Homonym Gloss Origin Senses Transcribed Has_Concept",
    "LanguageTable": "Code",
    "ParameterTable": "",
    "CognateTable": f"{_TERMS}comment Doubt",
    "CognatesetTable": "Proto_Form Citation Merged",
    "BorrowingTable": "Related_Form_ID Donor Citation Cognateset_ID Stratum Doubt",
}
_DATATYPES = {
    **dict.fromkeys(("Doubt", "Transcribed", "Has_Concept"), "boolean"),
    **dict.fromkeys(("Senses", "Hand_Alignment", "Fields"), "json"),
}
_NOT_IN_BIBTEX = str.maketrans("{}\\", "()/")


def write_cldf(findings: Findings, folder: Path) -> None:
    dataset, tables = Wordlist.in_dir(folder), CldfTables(findings)
    dataset.tablegroup.dialect = Dialect(commentPrefix=None, trim="start")
    dataset.properties["dc:title"] = TITLE
    dataset.properties["dc:description"] = ". ".join(findings.acknowledgements())
    _describe_tables(dataset)
    dataset.add_sources(*map(_dictionary, findings.lexicon.credits))
    for key, work in findings.bibliography.items():
        dataset.add_sources(_source(work.kind, tables.source_keys[key], dict(work.fields)))
    dataset.write_sources()
    # pycldf's own writer checks every cell, which takes many times as long as all the rest.
    for name, rows in tables.rows().items():
        table = dataset[name]
        with (folder / str(table.url)).open("w", encoding="utf-8", newline="") as stream:
            writer = csv.DictWriter(stream, [column.name for column in table.tableSchema.columns])
            writer.writeheader()
            writer.writerows(map(_cells, rows))
    (folder / "sources.bib").touch()
    dataset.properties[CHECKSUMS] = checksums({f.name: File.read(f) for f in folder.iterdir()})
    dataset.write_metadata()


def is_own_export(folder: Path) -> bool:
    metadata = folder / "Wordlist-metadata.json"
    return metadata.is_file() and TITLE.encode() in metadata.read_bytes()


def _describe_tables(dataset: Wordlist) -> None:
    for component, names in _EXTRA_COLUMNS.items():
        if component != "FormTable":
            dataset.add_component(component)
        dataset.add_columns(component, *_columns(names))
    for table, names in HEADINGS.items():
        dataset.add_table(table, *_columns(names), primaryKey="ID")
        for name in (name for name in names.split() if name.endswith("_ID")):
            target = "FormTable" if name.endswith("Form_ID") else "CognatesetTable"
            dataset.add_foreign_key(table, name, target, "ID")


def _columns(names: str) -> list[object]:
    return [{"name": n, "datatype": _DATATYPES[n]} if n in _DATATYPES else n for n in names.split()]


def _cells(row: CldfRow) -> CldfRow:
    return {column: _cell(value) for column, value in row.items()}


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return inert(value) if isinstance(value, str) else value


def _dictionary(credit: Credit) -> Source:
    fields = {"title": credit.name, "howpublished": credit.credit, "license": credit.licence}
    return _source("misc", credit_key(credit), fields)


def _source(kind: str, key: str, fields: dict[str, str]) -> Source:
    """CLDF readers refuse a field whose name is not ASCII. works.csv keeps it."""
    source = Source(kind, key)
    kept = {name: text for name, text in fields.items() if text and name.isascii()}
    source.update({name: text.translate(_NOT_IN_BIBTEX) for name, text in kept.items()})
    return source
