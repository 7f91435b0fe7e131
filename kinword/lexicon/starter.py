"""The everyday words that let Kinword show something before any dictionary is loaded."""

from pathlib import Path

from core.io.files import File
from core.io.sheets import read_sheets
from core.lexicon.editions import Target
from core.lexicon.entries import Origin
from core.lexicon.formats.source import Options, ParsedFile
from core.lexicon.reading import ParsedFiles
from core.progress import finish
from db.lexicon import words
from db.store import Store
from kinword.lexicon.importing import import_reading

NAME = "Starter list (model-written)"
_CREDIT = "Written by a language model for Kinword, and checked against published dictionaries"
_LIST = Path(__file__).with_name("starter.tsv")


def load_starter_if_empty(store: Store) -> None:
    """Load the list into a store that has never held a word. Once removed, it stays away."""
    if not words.revision(store):
        target = Target(NAME, replace=True, credit=_CREDIT, licence="MIT", origin=Origin.STARTER)
        finish(import_reading(store, ParsedFiles([_read()], []), target))


def _read() -> ParsedFile:
    """The list has a row for each meaning and a column for each language."""
    file = File.read(_LIST)
    source = ParsedFile(file, "Table", Options(gloss_language="eng"))
    header, *rows = read_sheets(file, separator="\t")[0].rows
    for number, (gloss, pos, *forms) in rows:
        for language, form in zip(header.cells[2:], forms, strict=True):
            if form:
                place, glosses = f"{file.name}, row {number}", source.glosses(gloss)
                source.add(place, language, form, pos=pos, glosses=glosses, concept=gloss)
    return source
