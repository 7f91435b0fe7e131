"""Writing news reports."""

import typer

app = typer.Typer()
