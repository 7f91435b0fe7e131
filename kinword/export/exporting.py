"""Exporting to a path, for the command, or to one file in memory, for the page."""

import tempfile
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from core.errors import KinwordError
from core.export import spreadsheets as tables
from core.export.edictor import write_edictor
from core.export.etymologies import same_but_for_additions
from core.export.nexus import write_nexus
from core.io.files import File, written_aside
from db.store import Store
from kinword.export.candidates import candidate_tables
from kinword.export.dictionaries import annotated_files
from kinword.export.formats import Format
from kinword.export.gathering import findings


@dataclass(frozen=True, slots=True)
class Choices:
    """`dictionary` narrows Giella and LIFT exports. The rest narrow the candidates."""

    dictionary: str | None = None
    languages: Sequence[str] = ()
    top: int = 10
    at_least: float = 0.5


def export(store: Store, kind: Format, path: Path, choices: Choices | None = None) -> None:
    """Write the export. A format of several files takes a folder, or a path that ends in .zip."""
    choices = choices or Choices()
    if kind is Format.CLDF:
        _export_cldf(store, path)
    elif kind in (Format.GIELLA, Format.LIFT):
        _export_dictionaries(list(annotated_files(store, kind, choices.dictionary)), path)
    else:
        _write_file(path, _writer(store, kind, path.suffix.lower(), choices))


def exported(store: Store, kind: Format, name: str, choices: Choices | None = None) -> bytes:
    """The export as one file. Its name's suffix chooses as a path's does."""
    with tempfile.TemporaryDirectory() as folder:
        export(store, kind, path := Path(folder, name), choices)
        return path.read_bytes()


def _writer(store: Store, kind: Format, suffix: str, choices: Choices) -> Callable[[Path], None]:
    if kind is Format.CANDIDATES:
        sheets = candidate_tables(store, choices.languages, choices.top, choices.at_least)
    elif kind in (Format.TSV, Format.XLSX):
        found = findings(store)
        sheets = [tables.decisions_table(found), tables.sets_table(found)]
        sheets.append(tables.sources_table(found.lexicon))
    else:
        write = write_edictor if kind is Format.EDICTOR else write_nexus
        return partial(write, findings(store, with_concept_lists=True))
    if kind is Format.XLSX or (kind is Format.CANDIDATES and suffix == ".xlsx"):
        return partial(tables.write_workbook, sheets)
    return partial(tables.write_text, sheets[0])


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
        return same_but_for_additions(File.read(target), file)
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
