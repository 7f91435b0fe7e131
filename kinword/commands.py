"""Starting the app, and looking after its store."""

import os
import socket
import sys
from pathlib import Path
from typing import Annotated

import typer

from kinword import APP_FOLDER
from kinword.console import say, with_progress
from kinword.home import home_folder, open_store

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="[default: 8501]")] = None,
    host: Annotated[
        str, typer.Option(help="Any address but loopback asks visitors for an access token.")
    ] = "127.0.0.1",
) -> None:
    """Start the app and the worker. This is the default command."""
    from streamlit.web import cli

    open_store().close()  # A store that cannot be opened gets a message, not a failed start-up.
    shown = socket.gethostname() if host in ("0.0.0.0", "::") else host
    options = [f"--server.address={host}", f"--browser.serverAddress={shown}"]
    if port:
        options.append(f"--server.port={port}")
    if not sys.stdout.isatty() or os.environ.get("SSH_CONNECTION"):
        options.append("--server.headless=true")
    cli.main(["run", str(APP_FOLDER / "app.py"), *options], prog_name="streamlit")


@app.command()
def backup(path: Path) -> None:
    """Copy the store and its models to one file. The app may be in use."""
    from kinword.backups import write_backup

    with_progress(write_backup(open_store(), path))
    say(f"The store is backed up in {path}.")


@app.command()
def restore(path: Path) -> None:
    """Replace the store with a backup. The store as it was is backed up first."""
    from kinword.backups import restore_backup

    kept = with_progress(restore_backup(home_folder(), path))
    say(f"{path} is restored." + (f" The store as it was is in {kept}." if kept else ""))
