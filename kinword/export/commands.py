"""Exporting decisions, sets and candidates."""

from pathlib import Path
from typing import Annotated

import typer

from kinword.console import say
from kinword.export.formats import ExportFormat
from kinword.home import open_store

app = typer.Typer()


@app.command()
def export(
    kind: Annotated[
        ExportFormat,
        typer.Argument(metavar="FORMAT", case_sensitive=False, help=", ".join(ExportFormat)),
    ],
    path: Annotated[
        Path, typer.Argument(help="A file; for cldf, giella and lift, a folder or .zip.")
    ],
    dictionary: Annotated[str | None, typer.Option(help="giella, lift: only this one.")] = None,
    lang: Annotated[
        list[str] | None, typer.Option(help="candidates: only this language. May be repeated.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="candidates: at most this many for a word.")] = 10,
    at_least: Annotated[
        float, typer.Option(min=0, max=1, help="candidates: the lowest probability.")
    ] = 0.5,
) -> None:
    """Write decisions, cognate sets or candidates for another tool."""
    from kinword.export.exporting import ExportOptions, export

    remarks = export(open_store(), kind, path, ExportOptions(dictionary, lang or (), top, at_least))
    say(" ".join((f"Wrote {path}.", *remarks)))
