"""Exporting the etymological dictionary, decisions, etymons and candidates."""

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
    head: Annotated[
        str, typer.Option(help="html, docx: the headwords' language. By default the commonest.")
    ] = "",
    gloss_lang: Annotated[str, typer.Option(help="html, docx: the glosses to prefer.")] = "",
    title: Annotated[str, typer.Option(help="html, docx: the dictionary's title.")] = "",
    dictionary: Annotated[str | None, typer.Option(help="giella, lift: only this one.")] = None,
    lang: Annotated[
        list[str] | None, typer.Option(help="candidates: only this language. May be repeated.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="candidates: at most this many for a word.")] = 10,
    at_least: Annotated[
        float, typer.Option(min=0, max=1, help="candidates: the lowest probability.")
    ] = 0.5,
) -> None:
    """Write the etymological dictionary, or decisions, etymons or candidates for another tool."""
    from kinword.export.exporting import ExportOptions, export

    options = ExportOptions(dictionary, lang or (), top, at_least, head, gloss_lang, title)
    remarks = export(open_store(), kind, path, options)
    say(" ".join((f"Wrote {path}.", *remarks)))
