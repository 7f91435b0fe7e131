"""The `kinword` command. Commands import what they need when they run, so `--help` is quick."""

import io
import os
import sys

import typer

from core.errors import KinwordError
from kinword.commands import (
    decisions,
    dictionaries,
    forms,
    meanings,
    ordering,
    ranking,
    reports,
    serving,
    tables,
)
from kinword.commands.console import say

app = typer.Typer(
    help="Cognates, meanings and forms from dictionaries; news drafts from statistics tables.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _group in (
    serving,
    dictionaries,
    decisions,
    ranking,
    meanings,
    forms,
    tables,
    reports,
    ordering,
):
    app.add_typer(_group.app)


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["serve", *arguments]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    try:
        app(arguments, prog_name="kinword")
    except KinwordError as error:
        say(str(error))
        sys.exit(1)
    except OSError as error:
        if not error.errno:
            raise
        say(f"{error.filename or 'A file'} cannot be used: {os.strerror(error.errno)}.")
        sys.exit(1)
