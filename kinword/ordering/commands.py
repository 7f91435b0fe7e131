"""Putting sentences in reading order."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from core.errors import KinwordError
from core.text.encoders import ORDERING_ENCODER
from kinword.console import Encoding, get_encoder, progress_bar, read_file, say, say_problems
from kinword.home import open_store

app = typer.Typer()
_DESIGNS = "linker, scnn, sbilstm, posnet or pointer."


@app.command()
def order(
    file: Annotated[Path, typer.Argument(help="A JSON list of sentences on each line.")],
    model: Annotated[str, typer.Option(help="linker, scnn or a trained model's name.")] = "linker",
    encoding: Encoding = "",
) -> None:
    """Print each list of sentences in reading order."""
    from core.ordering.lists import read_lists
    from kinword.ordering.models import load_orderer, offer_named

    lists = read_lists(read_file(file, encoding))
    offer = offer_named(store := open_store(), model)
    get_encoder(ORDERING_ENCODER)
    orderer = load_orderer(store, offer.name)
    for sentences in lists:
        ordered = [sentences[row] for row in orderer.order(sentences)]
        sys.stdout.write(json.dumps(ordered, ensure_ascii=False) + "\n")


@app.command()
def learn_order(
    files: Annotated[list[Path] | None, typer.Argument(help="Articles, or zips of them.")] = None,
    corpus: Annotated[str, typer.Option(help="statfi or corpus-ons, in place of files.")] = "",
    model: Annotated[str, typer.Option(help=_DESIGNS)] = "linker",
    tune_encoder: Annotated[bool, typer.Option(help="Fine-tune the encoder too.")] = False,
    encoding: Encoding = "",
) -> None:
    """Train an ordering model on published articles, and print its name."""
    from core.io.encodings import encoding_named
    from core.io.files import File
    from core.ordering.archive import read_archive
    from kinword.ordering import archives
    from kinword.ordering.models import OrderingJob

    if bool(files) == bool(corpus):
        raise KinwordError("Name either the files of an archive or a --corpus.")
    job, store = OrderingJob(archives.known_design(model)), open_store()
    articles, problems = read_archive(
        map(File.read, files or []), encoding and encoding_named(encoding)
    )
    say_problems(problems)
    settings = job.settings_for(store, corpus or articles, tune_encoder=tune_encoder)
    get_encoder(ORDERING_ENCODER)
    with progress_bar() as report:
        run = job.run_now(store, settings, report=report)
    say(run.message)
    sys.stdout.write(f"{job.design}-{run.id}\n")
