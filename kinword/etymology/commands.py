"""Printing proposed cognate sets."""

from typing import Annotated

import typer

from kinword.console import print_table, progress_bar
from kinword.home import open_store

app = typer.Typer()


@app.command()
def propose(
    languages: Annotated[
        list[str] | None, typer.Argument(help="Codes or names. By default, all that are loaded.")
    ] = None,
    by_concept: Annotated[
        bool, typer.Option("--by-concept", help="Divide each concept of a word list into sets.")
    ] = False,
) -> None:
    """Print proposed cognate sets, a row for each member."""
    from kinword.etymology.printing import proposal_table

    with progress_bar() as report:
        table = proposal_table(open_store(), languages or (), by_concept=by_concept, report=report)
    print_table(*table)
