"""Starting the app, and looking after its store."""

import typer

app = typer.Typer()
