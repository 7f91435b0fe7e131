"""Projection, reflexes, inflection, and cognate pairs from parallel text."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kinword.console import (
    Encoding,
    Language,
    print_table,
    progress_bar,
    read_file,
    say,
    say_problems,
    with_progress,
)
from kinword.home import open_store

if TYPE_CHECKING:
    from core.io.files import File

app = typer.Typer()

_SYSTEMS = "copy, low-resource, no-projection, instance-projection or data-projection"


@app.command()
def project(
    lang_a: Language,
    lang_b: Language,
    words: Annotated[Path, typer.Option(help="The words to project, one a line.")],
    top: Annotated[int, typer.Option(min=1, max=50, help="Forms for each word.")] = 5,
    encoding: Encoding = "",
) -> None:
    """Predict words' cognates in the second language, from the confirmed pairs."""
    from core.text.spelling import unify
    from kinword.forms import projection
    from kinword.lexicon.lookup import loaded_language

    store = open_store()
    texts, problems = projection.words_to_project(read_file(words, encoding))
    a, b = loaded_language(store, lang_a), loaded_language(store, lang_b)
    job = projection.ProjectionJob(a, b)
    job.require_pairs(store)
    with progress_bar() as report:
        run = job.up_to_date(store, report=report)
        reflex_job, sets = job.with_cognates(store, (unify(text, a) for text in texts))
        if sets:
            reflex_job.up_to_date(store, report=report)
    found = with_progress(projection.project(store, run, texts, top=top))
    say_problems(problems)
    say(f"Run {run.id}. {run.message}")
    rows = (
        (text, own.form, rank, f"{own.probability:.4f}", "yes" if own.attested else "no")
        for text, forms in zip(texts, found, strict=True)
        for rank, own in enumerate(forms, start=1)
    )
    print_table(("word", "form", "rank", "probability", "attested"), rows)


@app.command()
def reflexes(
    file: Annotated[Path, typer.Argument(help="Cognate sets, with ? for each word to predict.")],
    train: Annotated[Path, typer.Option(help="Cognate sets to learn from.")],
    encoding: Encoding = "",
) -> None:
    """Fill in each ? in a table of cognate sets: an id column, then a column for each language."""
    from kinword.forms.set_filling import fill_sets

    filling = fill_sets(read_file(file, encoding), read_file(train, encoding))
    table, problems = with_progress(filling)
    say_problems(problems)
    print_table(table.header, table.rows)


@app.command()
def inflect(
    file: Annotated[Path, typer.Argument(help="UniMorph rows whose empty forms are to be filled.")],
    train: Annotated[Path | None, typer.Option(help="Forms of the same language.")] = None,
    related: Annotated[Path | None, typer.Option(help="Forms of a related language.")] = None,
    pairs: Annotated[Path | None, typer.Option(help="Cognates: word_a (related), word_b.")] = None,
    word_list: Annotated[Path | None, typer.Option(help="Text or words of the language.")] = None,
    system: Annotated[str, typer.Option(help=f"Another system: {_SYSTEMS}.")] = "default",
    details: Annotated[bool, typer.Option("--details", help="Add status and probability.")] = False,
    encoding: Encoding = "",
) -> None:
    """Fill the empty forms of a UniMorph file (lemma, form, tags)."""
    from kinword.forms.filling import Sources, fill
    from kinword.forms.inflection import Status, as_table

    sources = Sources(*(_optional(path, encoding) for path in (train, related, pairs, word_list)))
    cells, problems = with_progress(fill(read_file(file, encoding), sources, system))
    say_problems(problems)
    table = as_table(cells)
    print_table(table.header if details else (), (r if details else r[:3] for r in table.rows))
    predicted = sum(cell.is_predicted for cell in cells)
    doubtful = sum(cell.status is Status.DOUBTFUL for cell in cells)
    say(
        f"Predicted {predicted:,} forms, {doubtful:,} of them doubtful, and kept "
        f"{len(cells) - predicted:,} known ones.{'' if details else ' --details says which.'}"
    )


@app.command()
def parallel(
    text_a: Annotated[Path, typer.Argument(help="A text, with a sentence a line.")],
    text_b: Annotated[Path, typer.Argument(help="Its translation, line by line.")],
    threshold: Annotated[float, typer.Option(min=0, max=1, help="The least likeness.")] = 0.4,
    without: Annotated[Path | None, typer.Option(help="Words to leave out: English, say.")] = None,
    suggest: Annotated[
        tuple[str, str] | None, typer.Option(metavar="LANG LANG", help="Send the pairs to Review.")
    ] = None,
    encoding: Encoding = "",
) -> None:
    """Print the likely cognate pairs of a parallel text."""
    from kinword.forms.parallel_text import pairs_in, send_to_review

    texts = read_file(text_a, encoding), read_file(text_b, encoding)
    pairs = with_progress(
        pairs_in(*texts, threshold=threshold, without=_optional(without, encoding))
    )
    if suggest:
        from kinword.lexicon.lookup import loaded_language

        store = open_store()
        a, b = (loaded_language(store, language) for language in suggest)
        say(send_to_review(store, a, b, pairs).message)
    print_table(("word_a", "word_b", "times"), pairs)


def _optional(path: Path | None, encoding: str) -> "File | None":
    return read_file(path, encoding) if path else None
