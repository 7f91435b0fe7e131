"""Running Kinword's commands in a store that starts empty."""

import csv
import io
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from unittest import mock

from core.io.sheet_output import write_tsv
from kinword.cli import main


@contextmanager
def fresh_home() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, KINWORD_HOME=home):
        yield Path(home)


def kinword(*arguments: object) -> list[dict[str, str]]:
    """Run a command in this process, and return the rows that it printed."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            if stop.code:
                raise
    return list(csv.DictReader(io.StringIO(printed.getvalue()), delimiter="\t"))


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    """An input file for a command."""
    with path.open("w", encoding="utf-8", newline="") as stream:
        write_tsv(stream, header, rows)
    return path
