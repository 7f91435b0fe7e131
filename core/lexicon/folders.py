"""Unpacking the files of an import, and grouping those that lay side by side."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePosixPath

from core.io import limits
from core.io.files import File

_PACKED_TABLE = re.compile(r"\.[ct]sv\.(zip|gz)$")


def unpacked_folders(files: list[File], left_out: tuple[str, ...]) -> list[list[File]]:
    """The files, unpacked and grouped by the archive and folder that they were in."""
    folders: dict[tuple[str, PurePosixPath], list[File]] = defaultdict(list)
    size = 0
    for file in files:
        is_archive = file.suffix == ".zip" and not _PACKED_TABLE.search(file.name)
        for packed in file.unpacked() if is_archive else [file]:
            for member in _decompressed(packed):
                if member.name not in left_out:
                    archive = file.name if is_archive else ""
                    folders[archive, PurePosixPath(member.name).parent].append(member)
                size += len(member.data)
            what = "unpacked bytes"
            limits.refuse_over(limits.UNPACKED_BYTES, size, what=what, place="The import")
    return list(folders.values())


def _decompressed(file: File) -> list[File]:
    """`forms.csv.zip` and `words.tsv.gz` stand for the file in them, in their own folder."""
    if file.suffix == ".zip" and _PACKED_TABLE.search(file.name):
        folder = PurePosixPath(file.name).parent
        return [replace(f, name=str(folder / PurePosixPath(f.name).name)) for f in file.unpacked()]
    return file.unpacked() if file.suffix == ".gz" else [file]
