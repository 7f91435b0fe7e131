"""Importing decisions, and printing the pairs that await one."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from core.errors import KinwordError
from kinword.console import (
    Encoding,
    Language,
    print_table,
    progress_bar,
    read_file,
    say,
    say_problems,
)
from kinword.home import open_store

app = typer.Typer()


@app.command()
def labels(
    file: Annotated[Path, typer.Argument(help="A TSV, CSV or XLSX table.")],
    author: Annotated[str, typer.Option(help="Who made the decisions that name no author.")] = "",
    encoding: Encoding = "",
) -> None:
    """Import decisions: lang_a, word_a, lang_b, word_b, verdict."""
    from core.review.names import unnamed_author
    from kinword.review.importing import import_labels

    author = author.strip() or unnamed_author(file.name, bytes(file.resolve()))
    imported = import_labels(open_store(), read_file(file, encoding), author=author)
    say_problems(imported.problems)
    if imported.problems and not (imported.added or imported.known):
        raise KinwordError(f"No row of {file.name} could be used.")
    say(str(imported))


@app.command()
def queue(
    lang_a: Language,
    lang_b: Language,
    words: Annotated[Path | None, typer.Option(help="Only these words, one a line.")] = None,
    order: Annotated[
        str, typer.Option(help="roots, inherited, drifted, likely or informative.")
    ] = "roots",
    top: Annotated[int, typer.Option(min=1, help="How many pairs.")] = 100,
    encoding: Encoding = "",
) -> None:
    """Print the undecided pairs that Review would deal next, in order."""
    from core.review.queue import Order
    from kinword.cognates.browsing import job_in_use
    from kinword.cognates.scoring import train_now
    from kinword.lexicon.lookup import listed_words, loaded_language
    from kinword.review.queues import QUEUE_HEADER, WHEN_EMPTY, queue_rows, queued

    if order not in list(Order):
        raise KinwordError(f"There is no order called {order}. Choose: {', '.join(Order)}.")
    store, asked = open_store(), None
    a, b = loaded_language(store, lang_a), loaded_language(store, lang_b)
    if words:
        listed, problems = listed_words(store, a, read_file(words, encoding), predicted=False)
        asked = [word.id for word in listed]
        say_problems(problems)
    job = job_in_use(store, a, b)
    run = job.active(store)
    with progress_bar() as report:
        if run is None:
            train_now(store, job, report=report)
        elif job.is_stale(store, run):
            job.run_now(store, job.settings_when_stale(store), report=report)
    cards = list(islice(queued(store, a, b, Order(order), of_words=asked), top))
    if not cards:
        say(WHEN_EMPTY.get(Order(order), "No pairs are left in this queue."))
    print_table(QUEUE_HEADER, queue_rows(store, cards))
