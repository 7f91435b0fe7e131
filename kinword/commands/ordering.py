"""Putting sentences in reading order."""

import typer

app = typer.Typer()
