"""The `kinword` command. Commands import what they need when they run, so `--help` is quick."""

import io
import os
import sys
import tempfile
import traceback
from importlib import import_module

import typer

from core.errors import KinwordError
from kinword import commands
from kinword.console import say

_FEATURES = "lexicon review export cognates etymology meanings forms tables news ordering"

app = typer.Typer(
    help="Cognates, meanings and forms from dictionaries; news drafts from statistics tables.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(commands.app)
for _feature in _FEATURES.split():
    app.add_typer(import_module(f"kinword.{_feature}.commands").app)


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
    except Exception as error:
        say(_explained(error))
        raise SystemExit(1) from error


def _explained(error: Exception) -> str:
    """A message in place of a traceback, which is kept for whoever looks into the fault."""
    if isinstance(error, OSError) and error.errno:
        return f"{error.filename or 'A file'} cannot be used: {os.strerror(error.errno)}."
    if isinstance(error, MemoryError):
        return "Kinword ran out of memory. Close other programs, or split the input."
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", prefix="kinword-", suffix=".log", delete=False
    ) as log:
        traceback.print_exception(error, file=log)
    return f"Kinword met an error of its own ({error!r:.200}). The details are in {log.name}."
