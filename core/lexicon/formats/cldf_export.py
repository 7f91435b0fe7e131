"""A CLDF data set that Kinword wrote. Its words come back exactly, and its etymons are kept."""

import csv
import hashlib
import io
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from core.errors import KinwordError, Problem
from core.io.files import File
from core.io.sheet_output import is_formula
from core.lexicon.entries import Gloss, Origin
from core.lexicon.formats import cldf
from core.lexicon.formats.source import Options, ParsedFile
from core.lexicon.languages import language_code, language_name

TITLE = "Cognate sets decided in Kinword"
MEMBERS = "members.csv"
CHECKSUMS = "kinword:checksums"

_BIBTEX = "sources.bib"
_NOT_KEPT = ("forms.csv", "languages.csv", "parameters.csv", "cognates.csv", "borrowings.csv")
# What is written only for other tools: by file, its columns (or all), and where Kinword reads it.
_COPIES = {
    "cognates.csv": ("", f"{MEMBERS} and pairs.csv"),
    "borrowings.csv": ("", f"{MEMBERS}, pairs.csv and donors.csv"),
    "cognatesets.csv": ("Source Proto_Form Citation", "citations.csv and protoforms.csv"),
    "forms.csv": ("Gloss Segments", f"its column Senses, and the alignments in {MEMBERS}"),
    _BIBTEX: ("", "works.csv"),
}
_Tables = dict[str, list[dict[str, str]]]


def recognises(metadata: File) -> bool:
    return all(f'"{text}"'.encode() in metadata.data for text in (TITLE, MEMBERS))


def table_names(metadata: File) -> list[str]:
    """The data set's files: its tables, and the bibliography, which may be absent."""
    try:
        return [*(PurePosixPath(t["url"]).name for t in metadata.json()["tables"]), _BIBTEX]
    except (LookupError, TypeError) as error:
        raise damaged(metadata.name, error) from error


def inert(cell: str) -> str:
    """The cell, with a leading space if a spreadsheet would run it. CLDF readers trim that."""
    return f" {cell}" if is_formula(cell.lstrip(" ")) else cell


def read(metadata: File, files: Sequence[File], options: Options) -> list[ParsedFile]:
    """Starter and predicted words make sources of their own, so that they stay marked.

    The first source keeps the other tables as JSON, with the `ID` of each `Entry.position`.
    """
    about, by_name = metadata.json(), {PurePosixPath(file.name).name: file for file in files}
    try:
        by_name.setdefault(_BIBTEX, File(_BIBTEX, b""))
        used = {name: by_name[name] for name in table_names(metadata)}
        tables = {name: _rows(file) for name, file in used.items() if name != _BIBTEX}
        edits = list(_unread_edits(used, about[CHECKSUMS]))
        sources = _sources(tables, used["forms.csv"], options)
        kept = {name: rows for name, rows in tables.items() if name not in _NOT_KEPT}
        form_ids = [row["ID"] for row in tables["forms.csv"]]
    except (LookupError, TypeError, ValueError, csv.Error) as error:
        raise damaged(metadata.name, error) from error
    for source in sources:
        source.companions = list(used.values())
        source.credit = str(about.get("dc:description", ""))
    if sources:
        sources[0].problems += edits
    if sources and tables.get(MEMBERS):
        sources[0].etymons = json.dumps({"forms": form_ids, "tables": kept}).encode()
    return sources


def checksums(files: Mapping[str, File]) -> dict[str, str]:
    """By file, a checksum of what the import does not read, so that an edit there is reported."""
    texts = {name: _copied(files[name], columns) for name, (columns, _) in _COPIES.items()}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:16] for name, text in texts.items()}


def is_true(row: Mapping[str, str], column: str) -> bool:
    """An empty cell is false. Any other word, such as a Finnish spreadsheet's TOSI, raises."""
    cell = row[column].strip().lower()
    if cell not in ("true", "false", ""):
        raise ValueError(f'{column} has "{row[column]}", where it needs true or false')
    return cell == "true"


def damaged(name: str, error: Exception | str) -> KinwordError:
    cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
    return KinwordError(
        f"{name} is not as Kinword exported it: {cause[:200]}. Nothing was changed. "
        "Give all its files, check them with `cldf validate`, or export them again."
    )


def _copied(file: File, columns: str) -> str:
    """The text to checksum, in a form that sorting or saving in a spreadsheet does not change."""
    if file.suffix == ".bib":
        return " ".join(file.text().split())
    rows = ([row.get(name, "").strip() for name in columns.split() or row] for row in _rows(file))
    return "\n".join(sorted(map(str, rows))).replace("TRUE", "true").replace("FALSE", "false")


def _unread_edits(files: Mapping[str, File], exported: Mapping[str, str]) -> Iterator[Problem]:
    for name, checksum in checksums(files).items():
        if checksum != exported[name]:
            columns, original = _COPIES[name]
            what = f"Its columns {', '.join(columns.split())} have" if columns else "It has"
            cause = f"{what} been changed since the export, and etymons are taken without that."
            remedy = f"Make the change on the Etymons page afterwards, or in {original}."
            yield Problem(name, cause, remedy, skipped=False)


def _sources(tables: _Tables, forms: File, options: Options) -> list[ParsedFile]:
    languages = {row["ID"]: language_code(row["Code"]) for row in tables["languages.csv"]}
    concepts = {row["ID"]: row["Name"] for row in tables["parameters.csv"]}
    sets = cldf.cognate_sets([_as_terms(row) for row in tables["cognates.csv"]])
    sources: dict[str, ParsedFile] = {}
    for position, row in enumerate(tables["forms.csv"]):
        language, origin = languages[row["Language_ID"]], Origin(row["Origin"])
        title = _title(origin, language)
        if title not in sources:
            sources[title] = ParsedFile(forms, cldf.FORMAT, options, title=title, origin=origin)
        senses = json.loads(row["Senses"])
        sources[title].add(
            f"{forms.name}, row {position + 2}",
            language,
            row["Form"],
            pos=row["Part_Of_Speech"],
            homonym=row["Homonym"],
            glosses=[Gloss(str(text), str(code), int(sense)) for text, code, sense in senses],
            transcribed=is_true(row, "Transcribed"),
            concept=concepts[row["Parameter_ID"]] if is_true(row, "Has_Concept") else "",
            position=position,
            cognate_set="" if origin else sets.get(row["ID"], ""),
        )
    return sorted(sources.values(), key=lambda source: source.origin)


def _title(origin: Origin, language: str) -> str:
    if origin is Origin.PREDICTED:
        return f"Imported predictions, {language_name(language)}"
    return "Imported starter words (model-written)" if origin else TITLE


def _as_terms(row: dict[str, str]) -> dict[str, str]:
    return {**row, "formReference": row["Form_ID"], "cognatesetReference": row["Cognateset_ID"]}


def _rows(file: File) -> list[dict[str, str]]:
    """Read as plain CSV, since `read_sheets` tidies the white space that a note must keep."""
    lines = enumerate(csv.reader(io.StringIO(file.text(), newline="")), start=1)
    rows = {number: cells for number, cells in lines if any(map(str.strip, cells))}
    header = rows.pop(min(rows)) if rows else []
    if "ID" not in header:
        raise damaged(file.name, "its first row must have ID and the other headings, with commas")
    for number, cells in rows.items():
        if len(cells) != len(header):
            raise damaged(file.name, f"row {number} has {len(cells)} cells, not {len(header)}")
    return [dict(zip(header, map(_as_written, cells), strict=True)) for cells in rows.values()]


def _as_written(cell: str) -> str:
    return cell[1:] if cell[:1] == " " and inert(cell[1:]) == cell else cell
