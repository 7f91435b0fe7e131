"""Importing decisions."""

from pathlib import Path
from typing import Annotated

import typer

from core.errors import KinwordError
from kinword.console import Encoding, read_file, say, say_problems
from kinword.home import open_store

app = typer.Typer()


@app.command()
def labels(
    file: Annotated[Path, typer.Argument(help="A TSV, CSV or XLSX table.")],
    author: Annotated[str, typer.Option(help="Who made the decisions that name no author.")] = "",
    encoding: Encoding = "",
) -> None:
    """Import decisions: lang_a, word_a, lang_b, word_b, verdict."""
    from core.review.names import unnamed_author
    from kinword.review.importing import import_labels

    author = author.strip() or unnamed_author(file.name, bytes(file.resolve()))
    imported = import_labels(open_store(), read_file(file, encoding), author=author)
    say_problems(imported.problems)
    if imported.problems and not (imported.added or imported.known):
        raise KinwordError(f"No row of {file.name} could be used.")
    say(str(imported))
