"""Reading a statistics table."""

import typer

app = typer.Typer()
