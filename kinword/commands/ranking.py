"""Training cognate models, and ranking and scoring with them."""

import typer

app = typer.Typer()
