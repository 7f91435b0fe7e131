"""Projection and inflection."""

import typer

app = typer.Typer()
