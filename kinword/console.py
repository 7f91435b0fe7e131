"""What commands share: results to standard output, progress and messages to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from core.errors import Problem
from core.progress import Progress, Report, Steps, finish

if TYPE_CHECKING:
    from core.io.files import File
    from core.text.encoders import PretrainedEncoder

Language = Annotated[str, typer.Argument(help="A language's code or name, such as sme.")]
Encoding = Annotated[str, typer.Option(help="Of text that is not UTF-8, such as iso-8859-10.")]


T = TypeVar("T")


def read_file(path: Path, encoding: str) -> "File":
    """A file of words. If its letters are in doubt, the error asks for `--encoding`."""
    from core.io.encodings import with_encoding
    from core.io.files import File

    return with_encoding(File.read(path), encoding)


def say(message: str) -> None:
    sys.stderr.write(message + "\n")


def say_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        say(str(problem))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from core.io.sheet_output import write_tsv

    write_tsv(sys.stdout, header, rows)


def with_progress(steps: Steps[T]) -> T:
    with progress_bar() as report:
        return finish(steps, report)


def get_encoder(encoder: "PretrainedEncoder", report: Report | None = None) -> None:
    """Download it if it is not on this machine, and say so first. `report` is an open bar."""
    if encoder.awaits_download:
        say(f"Downloading {encoder.description} from Hugging Face, once. Ctrl-C cancels.")
    with nullcontext(report) if report else progress_bar() as bar:
        finish(encoder.download(), bar)


@contextmanager
def progress_bar() -> Iterator[Callable[[Progress], None]]:
    """A function that shows progress, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda step: bar.update(task, completed=step.fraction, description=step.message)
