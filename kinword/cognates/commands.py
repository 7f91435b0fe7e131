"""Training cognate models, and ranking and scoring with them."""

import sys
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
    from db.store import Store

app = typer.Typer()

Model = Annotated[str, typer.Option(help="Another model, such as ldsim, svm or scnn.")]


@app.command()
def train(lang_a: Language, lang_b: Language, model: Model = "default") -> None:
    """Adapt to two languages' words, learn from the decisions, and use the new model."""
    from kinword.cognates.ranking import RankingJob
    from kinword.cognates.scoring import train_now
    from kinword.lexicon.lookup import loaded_language

    store = open_store()
    job = RankingJob.of(loaded_language(store, lang_a), loaded_language(store, lang_b), model)
    with progress_bar() as report:
        run = train_now(store, job, report=report)
    say(f"Run {run.id}, {job.description}. {run.message}")


@app.command()
def rank(
    lang_a: Language,
    lang_b: Language,
    words: Annotated[Path | None, typer.Option(help="Only these words, one a line.")] = None,
    top: Annotated[int, typer.Option(min=1, help="Candidates for each word.")] = 10,
    model: Model = "default",
    encoding: Encoding = "",
) -> None:
    """Print each word's likeliest cognates in the second language."""
    from kinword.cognates.printing import RANK_HEADER, ranking_lines
    from kinword.lexicon.lookup import listed_words

    store, listed = open_store(), read_file(words, encoding) if words else None
    a, b = _trained_languages(store, lang_a, lang_b, model)
    asked, problems = listed_words(store, a, listed, predicted=False) if listed else (None, [])
    say_problems(problems)
    lines = with_progress(ranking_lines(store, a, b, asked, top=top, model=model))
    print_table(RANK_HEADER, [])
    sys.stdout.writelines(lines)


@app.command()
def score(
    lang_a: Language,
    lang_b: Language,
    file: Path,
    model: Model = "default",
    encoding: Encoding = "",
) -> None:
    """Add the probability of being related to a table of word_a and word_b."""
    from kinword.cognates.printing import scored_table

    store, pairs = open_store(), read_file(file, encoding)
    a, b = _trained_languages(store, lang_a, lang_b, model)
    table = with_progress(scored_table(store, a, b, pairs, model=model))
    say_problems(table.problems)
    print_table(table.header, table.rows)


def _trained_languages(store: "Store", lang_a: str, lang_b: str, model: str) -> tuple[str, str]:
    from kinword.cognates.ranking import RankingJob
    from kinword.cognates.scoring import train_now
    from kinword.lexicon.lookup import loaded_language

    a, b = loaded_language(store, lang_a), loaded_language(store, lang_b)
    job = RankingJob.of(a, b, model)
    if model == "default" and job.active(store) is None:
        with progress_bar() as report:
            train_now(store, job, report=report)
    return a, b
