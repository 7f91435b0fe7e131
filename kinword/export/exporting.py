"""Exporting to a path, for the command, or to one file in memory, for the page."""

import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.errors import KinwordError
from core.export.edictor import write_edictor
from core.export.etymologies import equal_without_additions
from core.export.nexus import write_nexus
from core.export.spreadsheets import decisions_table, sets_table, sources_table
from core.io.files import File, written_aside
from core.io.sheet_output import write_text, write_workbook
from db.store import Store
from kinword.export.dictionaries import annotated_files
from kinword.export.formats import ExportFormat
from kinword.export.gathering import candidate_tables, findings


@dataclass(frozen=True, slots=True)
class ExportOptions:
    """`dictionary` narrows Giella and LIFT exports. The rest narrow the candidates."""

    dictionary: str | None = None
    languages: Sequence[str] = ()
    top: int = 10
    at_least: float = 0.5


def export(
    store: Store, kind: ExportFormat, path: Path, options: ExportOptions | None = None
) -> None:
    """Write the export. A format of several files takes a folder, or a path that ends in .zip."""
    options = options or ExportOptions()
    if kind is ExportFormat.CLDF:
        _export_cldf(store, path)
    elif kind in (ExportFormat.GIELLA, ExportFormat.LIFT):
        _export_dictionaries(list(annotated_files(store, kind, options.dictionary)), path)
    else:
        _write_file(path, _writer(store, kind, path.suffix.lower(), options))


def exported(
    store: Store, kind: ExportFormat, name: str, options: ExportOptions | None = None
) -> bytes:
    """The export as one file. Its name's suffix chooses as a path's does."""
    with tempfile.TemporaryDirectory() as folder:
        export(store, kind, path := Path(folder, name), options)
        return path.read_bytes()


def _writer(
    store: Store, kind: ExportFormat, suffix: str, options: ExportOptions
) -> Callable[[Path], None]:
    if kind is ExportFormat.CANDIDATES:
        sheets = candidate_tables(store, options.languages, options.top, options.at_least)
    elif kind in (ExportFormat.TSV, ExportFormat.XLSX):
        found = findings(store)
        sheets = [decisions_table(found), sets_table(found), sources_table(found.lexicon)]
    else:
        write = write_edictor if kind is ExportFormat.EDICTOR else write_nexus
        return partial(write, findings(store, with_concept_lists=True))
    if kind is ExportFormat.XLSX or (kind is ExportFormat.CANDIDATES and suffix == ".xlsx"):
        return partial(write_workbook, sheets)
    return partial(write_text, sheets[0])


def _export_cldf(store: Store, path: Path) -> None:
    from core.export import cldf

    with tempfile.TemporaryDirectory() as draft:
        cldf.write_cldf(findings(store, with_concept_lists=True), Path(draft))
        files = [File(file.name, file.read_bytes()) for file in sorted(Path(draft).iterdir())]
    if any((path / file.name).exists() for file in files) and not cldf.is_own_export(path):
        raise KinwordError(f"{path} holds another CLDF data set. Export to a new folder.")
    _write_files(files, path)


def _export_dictionaries(files: list[File], path: Path) -> None:
    if path.suffix.lower() in (".xml", ".lift"):
        if len(files) > 1:
            raise KinwordError(
                f"There are {len(files)} files to write. Give a folder or a .zip, "
                "or choose a dictionary with --dictionary."
            )
        files, path = [File(path.name, files[0].data)], path.parent
    for file in files:
        target = path / file.name
        if target.is_file() and target.stat().st_size and not _is_replaceable(target, file):
            raise KinwordError(
                f"{target} is not the file that was imported, and its changes would be lost. "
                "Import it first, or export to another place."
            )
    _write_files(files, path)


def _is_replaceable(target: Path, file: File) -> bool:
    try:
        return equal_without_additions(File.read(target), file)
    except KinwordError:
        return False


def _write_files(files: Sequence[File], path: Path) -> None:
    if path.suffix.lower() == ".zip":
        _write_file(path, partial(_write_zip, files))
        return
    if path.is_file():
        raise KinwordError(f"{path} is a file. Give a folder, or a name that ends in .zip.")
    for file in files:
        with written_aside(path / file.name) as draft:
            draft.write_bytes(file.data)


def _write_zip(files: Sequence[File], path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for file in files:
            archive.writestr(file.name, file.data)


def _write_file(path: Path, write: Callable[[Path], None]) -> None:
    if path.is_dir():
        raise KinwordError(f"{path} is a folder. Give the name of a file to write.")
    if path.exists() and not path.is_file():
        # A pipe or a device, such as /dev/stdout, must be written to and not replaced.
        write(path)
        return
    with written_aside(path.resolve()) as draft:
        write(draft)
