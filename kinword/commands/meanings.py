"""Words of like meaning, and sentiment."""

import typer

app = typer.Typer()
