"""Decisions in and out."""

import typer

app = typer.Typer()
