"""Starting the app, and looking after its store."""

import os
import signal
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from core.errors import KinwordError
from core.progress import Progress, finish
from kinword import APP_FOLDER
from kinword.console import progress_bar, say, with_progress
from kinword.home import home_folder, open_store

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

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

    _check_store()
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

    with _interruptible("Interrupted. No earlier backup was harmed."):
        with_progress(write_backup(home_folder(), path))
    say(f"The store is backed up in {path}.")


@app.command()
def restore(path: Path) -> None:
    """Replace the store with a backup. The store as it was is backed up first."""
    from kinword.backups import REPLACING, restore_backup

    with _interruptible("Interrupted. The store is as it was."):
        with progress_bar() as show:

            def report(step: Progress) -> None:
                show(step)
                if step is REPLACING:  # From here on it is finished, so that the message is true.
                    for number in _STOP_SIGNALS:
                        signal.signal(number, signal.SIG_IGN)

            kept = finish(restore_backup(home_folder(), path), report)
        say(f"{path} is restored." + (f" The store as it was is in {kept}." if kept else ""))


@contextmanager
def _interruptible(message: str) -> Iterator[None]:
    """`kill` acts as Ctrl-C does, so that scratch files are removed either way."""
    handlers = {n: signal.signal(n, signal.default_int_handler) for n in _STOP_SIGNALS}
    try:
        yield
    except KeyboardInterrupt:
        say(message)
        raise
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _check_store() -> None:
    """A store that cannot be used gets one message, and not a failing app and worker."""
    from kinword.backups import clear_leftovers

    store = open_store()
    store.close()
    for path in (store.home, store.path):
        if not os.access(path, os.W_OK):
            raise KinwordError(
                f"{path} is read-only. Check its permissions, or choose another KINWORD_HOME."
            )
    clear_leftovers(store.home, store.home / "backups")
