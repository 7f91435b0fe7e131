"""Exporting to a path, for the command, or to one file in memory, for the page."""

import io
import re
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.errors import KinwordError
from core.etymology.publication.web import HTML_OUTPUT, book_html
from core.etymology.publication.word import DOCX_OUTPUT, book_docx
from core.export.dictionary_files import equal_without_additions
from core.export.edictor import write_edictor
from core.export.nexus import write_nexus
from core.export.spreadsheets import decisions_table, sets_table, sources_table
from core.io.files import File, written_aside
from core.io.outputs import OutputKind, head, write_signed_zip
from core.io.sheet_output import write_text, write_workbook
from db.store import Store
from kinword.export.dictionaries import annotated_files
from kinword.export.formats import ExportFormat
from kinword.export.gathering import findings
from kinword.export.publishing import book_of

_BOOKS = {ExportFormat.HTML: (HTML_OUTPUT, book_html), ExportFormat.DOCX: (DOCX_OUTPUT, book_docx)}
_PAIR = b"lang_a\tword_a\tlang_b\tword_b\t"
# How the files of each format begin, or the list of sheets in their workbook.
_SIGNS = {
    ExportFormat.TSV: _PAIR + rb"verdict\t.*\tteam_verdict\t",
    ExportFormat.XLSX: rb'(?s).*<sheet name="Decisions".*<sheet name="Sets".*<sheet name="Sources"',
    ExportFormat.CANDIDATES: _PAIR + rb'rank\t.*source_b|(?s:.*)name="Candidates".*name="Sources"',
    ExportFormat.EDICTOR: rb"ID\tDOCULECT\tCONCEPT\tFORM\t.*\tPROTO_FORM\tCITATION\tNOTE",
    ExportFormat.NEXUS: rb"#NEXUS\s+(\[.*\s+)*\[\d+ of \d+ words are in no set\]",
}


@dataclass(frozen=True, slots=True)
class ExportOptions:
    """`dictionary` narrows Giella and LIFT exports, and the next three the candidates.

    The rest are for the etymological dictionary, where an empty one has its default.
    """

    dictionary: str | None = None
    languages: Sequence[str] = ()
    top: int = 10
    at_least: float = 0.5
    head: str = ""
    gloss_language: str = ""
    title: str = ""


def export(
    store: Store, kind: ExportFormat, path: Path, options: ExportOptions | None = None
) -> list[str]:
    """Write the export, and return what the user should know about it.

    A format of several files takes a folder, or a path that ends in .zip.
    """
    options = options or ExportOptions()
    if kind in _BOOKS:
        return _export_book(store, kind, path, options)
    if kind is ExportFormat.CLDF:
        _export_cldf(store, path)
        return []
    if kind in (ExportFormat.GIELLA, ExportFormat.LIFT):
        files, remarks = annotated_files(store, kind, options.dictionary)
        _export_dictionaries(files, kind, path)
        return remarks
    with OutputKind(f"an earlier {kind} export", partial(_is_export, kind)).writing(path) as draft:
        return _write_file(store, kind, draft, path.suffix.lower(), options)


def exported(
    store: Store, kind: ExportFormat, name: str, options: ExportOptions | None = None
) -> tuple[bytes, list[str]]:
    """The export as one file, and the remarks. Its name's suffix chooses as a path's does."""
    with tempfile.TemporaryDirectory() as folder:
        remarks = export(store, kind, path := Path(folder, name), options)
        return path.read_bytes(), remarks


def _is_export(kind: ExportFormat, path: Path) -> bool:
    start = head(path, "xl/workbook.xml" if zipfile.is_zipfile(path) else None)
    return re.match(_SIGNS[kind], start) is not None


def _write_file(
    store: Store, kind: ExportFormat, draft: Path, suffix: str, options: ExportOptions
) -> list[str]:
    if kind in (ExportFormat.EDICTOR, ExportFormat.NEXUS):
        write = write_edictor if kind is ExportFormat.EDICTOR else write_nexus
        write(findings(store, with_concept_lists=True), draft)
        return []
    if kind is ExportFormat.CANDIDATES:
        from kinword.export.candidates import candidate_tables

        sheets, remarks = candidate_tables(store, options.languages, options.top, options.at_least)
    else:
        found, remarks = findings(store), []
        sheets = [decisions_table(found), sets_table(found), sources_table(found.lexicon)]
    if kind is ExportFormat.XLSX or (kind is ExportFormat.CANDIDATES and suffix == ".xlsx"):
        write_workbook(sheets, draft)
    else:
        write_text(sheets[0], draft)
    return remarks


def _export_book(store: Store, kind: ExportFormat, path: Path, options: ExportOptions) -> list[str]:
    output, render = _BOOKS[kind]
    book, remarks = book_of(
        store, head=options.head, gloss_language=options.gloss_language, title=options.title
    )
    with output.writing(path) as draft:
        draft.write_bytes(render(book))
    return remarks


def _export_cldf(store: Store, path: Path) -> None:
    from core.export import cldf

    with tempfile.TemporaryDirectory() as draft:
        cldf.write_cldf(findings(store, with_concept_lists=True), Path(draft))
        files = [File(file.name, file.read_bytes()) for file in sorted(Path(draft).iterdir())]
    own = OutputKind("part of a CLDF export of Kinword's", lambda _: cldf.is_own_export(path))
    for file in files:
        own.refuse_other(path / file.name)
    _write_files(files, ExportFormat.CLDF, path)


def _export_dictionaries(files: list[File], kind: ExportFormat, path: Path) -> None:
    if path.suffix.lower() in (".xml", ".lift"):
        if len(files) > 1:
            raise KinwordError(
                f"There are {len(files)} files to write. Give a folder or a .zip, "
                "or choose a dictionary with --dictionary."
            )
        files, path = [File(path.name, files[0].data)], path.parent
    for file in files:
        own = OutputKind("the file as it was last imported", partial(_is_same_dictionary, file))
        own.refuse_other(path / file.name)
    _write_files(files, kind, path)


def _is_same_dictionary(file: File, path: Path) -> bool:
    return equal_without_additions(File.read(path), file)


def _write_files(files: Sequence[File], kind: ExportFormat, path: Path) -> None:
    if path.suffix.lower() == ".zip":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            for file in files:
                archive.writestr(file.name, file.data)
        write_signed_zip(path, packed.getvalue(), kind=f"{kind} files")
        return
    if path.is_file():
        raise KinwordError(f"{path} is a file. Give a folder, or a name that ends in .zip.")
    for file in files:
        with written_aside(path / file.name) as draft:
            draft.write_bytes(file.data)
