"""Getting words in, and printing them."""

import typer

app = typer.Typer()
