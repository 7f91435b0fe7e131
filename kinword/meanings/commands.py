"""Words of like meaning, and sentiment."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import KinwordError
from core.meanings.recipe import Step
from core.text.encoders import MEANING_ENCODER
from kinword.console import (
    Encoding,
    Language,
    get_encoder,
    print_table,
    progress_bar,
    read_file,
    say,
    say_problems,
    with_progress,
)
from kinword.home import open_store

if TYPE_CHECKING:
    from core.lexicon.entries import Word
    from db.store import Store

app = typer.Typer()
space = typer.Typer(help="Build the meaning space, add to it and export from it.")
app.add_typer(space, name="meanings")

InputFile = Annotated[Path, typer.Argument(metavar="FILE")]


@app.command()
def similar(
    language_a: Language,
    language_b: Language,
    words: Annotated[Path, typer.Option(metavar="FILE", help="A word a line.")],
    top: Annotated[int, typer.Option(min=1, help="How many for each word.")] = 10,
    encoding: Encoding = "",
) -> None:
    """Print the words of the second language that are closest in meaning to words of the first."""
    from kinword.lexicon.lookup import IDENTIFYING, listed_words, loaded_language
    from kinword.meanings import search

    store = open_store()
    a, b = loaded_language(store, language_a), loaded_language(store, language_b)
    queries, problems = listed_words(store, a, read_file(words, encoding))
    say_problems(problems)
    _refresh(store)
    found = with_progress(search.similar(store, queries, a, b, top=top))
    source, rows = search.index(store, a), []
    for word, neighbours in zip(queries, found, strict=True):
        if not len(source.vectors_of(word)):
            say(f'"{word.headword}" has no meaning to search by. Gloss it or confirm a cognate.')
        own = _details(word, source.origin_of(word))
        for rank, one in enumerate(neighbours, start=1):
            cells = word.headword, one.word.headword, rank, f"{one.similarity:.4f}"
            rows.append((*cells, *own, *_details(one.word, one.origin)))
    details = [f"{name}_{side}" for side in "ab" for name in (*IDENTIFYING, "gloss", "origin")]
    print_table(("word_a", "word_b", "rank", "similarity", *details), rows)


@app.command()
def sentiment(
    language: Language,
    path: InputFile,
    model: Annotated[str, typer.Option(help="combined, or the paper's bigrams.")] = "combined",
    encoding: Encoding = "",
) -> None:
    """Label each sentence of a CoNLL-U file, or each line of a text file, positive or negative.

    The label is empty where too few of the words are known.
    """
    from core.meanings.treebanks import read_sentences
    from kinword.meanings.sentiment import judge

    sentences = read_sentences(read_file(path, encoding))
    get_encoder(MEANING_ENCODER)
    rows = []
    for one in with_progress(judge(open_store(), language, sentences, model=model)):
        probability = f"{one.probability:.4f}" if one.label else ""
        deciding = " ".join(word.form for word in one.deciding)
        rows.append((one.text, one.label, probability, deciding, " ".join(one.unknown)))
    print_table(("sentence", "label", "probability", "decided_by", "unknown"), rows)


@space.command()
def build(
    on: Annotated[list[Step] | None, typer.Option("--with", help="Switch a step on.")] = None,
    off: Annotated[list[Step] | None, typer.Option("--without", help="Switch one off.")] = None,
) -> None:
    """Build the space now. Later builds keep these steps, until this command is run again."""
    from kinword.meanings.building import SpaceJob, SpaceSettings

    choices = dict.fromkeys(on or (), True) | dict.fromkeys(off or (), False)
    _get_encoder_if_needed(store := open_store())
    with progress_bar() as report:
        say(SpaceJob().run_now(store, SpaceSettings(choices), report=report).message)
    _refresh(store)


@space.command()
def add_treebank(language: Language, path: InputFile, encoding: Encoding = "") -> None:
    """Add a CoNLL-U treebank, from which sentiment learns the lemmas of word forms."""
    from kinword.meanings import resources

    added = resources.add_treebank(open_store(), language, read_file(path, encoding))
    say(f"Added {added.name}: {added.size:,} sentences.")


@space.command()
def add_vectors(language: Language, path: InputFile) -> None:
    """Read glosses in this language with a word2vec or fastText text file, which may be gzipped."""
    from kinword.meanings import resources

    with path.open("rb") as stream:
        added = resources.add_vectors(open_store(), language, path.name, stream)
    say(f"Added {added.name}: {added.size:,} words.")


@space.command()
def remove(name: Annotated[str, typer.Argument(metavar="NAME")]) -> None:
    """Remove a treebank or vector file, given its file name. The Meanings page brings it back."""
    from kinword.actions import perform
    from kinword.meanings import resources
    from kinword.meanings.actions import RemoveResource

    store = open_store()
    added = resources.added(store)
    if name not in (names := [resource.name for resource in added]):
        raise KinwordError(f"{name} has not been added. Added: {', '.join(names) or 'nothing'}.")
    named = tuple(resource.id for resource in added if resource.name == name)
    say(perform(store, RemoveResource(set_aside=named)).message)


@space.command()
def vectors(language: Language) -> None:
    """Print a language's vectors in word2vec text format."""
    from kinword.lexicon.lookup import loaded_language
    from kinword.meanings.search import word2vec_lines

    store = open_store()
    code = loaded_language(store, language)
    _refresh(store)
    sys.stdout.writelines(word2vec_lines(store, code))


@space.command()
def translations(language_a: Language, language_b: Language) -> None:
    """Print the translations that have been accepted on the Meanings page."""
    from core.lexicon.languages import language_code
    from kinword.meanings.translations import COLUMNS, accepted_rows

    rows = accepted_rows(open_store(), language_code(language_a), language_code(language_b))
    print_table(COLUMNS, rows)


def _get_encoder_if_needed(store: "Store") -> None:
    from db.meanings import ResourceKind, resources

    if not resources(store, ResourceKind.VECTORS):
        get_encoder(MEANING_ENCODER)


def _refresh(store: "Store") -> None:
    from kinword.meanings.building import SpaceJob, finish_space, refresh_space

    _get_encoder_if_needed(store)
    with progress_bar() as report:
        refresh_space(store, report)
    if SpaceJob().is_rough(store):
        say(
            "No dictionary joins the languages of the glosses, so the whole encoder reads them. "
            "That takes some minutes, once. Such a dictionary would give much better results."
        )
        with progress_bar() as report:
            finish_space(store, report)


def _details(word: "Word", origin: str) -> tuple[object, ...]:
    from core.lexicon.entries import gloss_text
    from kinword.lexicon.lookup import identifying_cells

    return *identifying_cells(word), gloss_text(word.glosses), origin
