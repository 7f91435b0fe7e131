"""The one way that a predicted word enters a dictionary: a user accepts it."""

import io
from collections.abc import Sequence
from threading import Lock

from core.errors import KinwordError
from core.io.files import File
from core.io.sheet_output import write_tsv
from core.lexicon.editions import Target
from core.lexicon.entries import Entry, Origin, Word, gloss_text
from core.lexicon.languages import language_name
from core.text.spelling import unify
from db.lexicon import dictionaries, words
from db.store import Store
from kinword.forms.projection import by_spelling, is_transcribed
from kinword.lexicon.importing import import_files

_CREDIT = "Predicted by Kinword and accepted by its users"
_one_at_a_time = Lock()


def can_accept(store: Store, language: str) -> bool:
    """Not into the starter list, whose words any dictionary of the language would set aside."""
    return not any(own.starter for own in words.languages(store) if own.code == language)


def accept(store: Store, language: str, forms: Sequence[tuple[str, Word | None]]) -> None:
    """Add forms, each with its source word's meaning, to a dictionary of their own."""
    if not can_accept(store, language):
        raise KinwordError(f"Import a dictionary of {language_name(language)} to add words to.")
    name = f"Accepted predictions, {language_name(language)}"
    with _one_at_a_time:
        listed = by_spelling(store, language)
        rows = [_row(*pair) for pair in forms if unify(pair[0], language) not in listed]
        if rows:
            table, earlier = io.StringIO(), [_row(e.headword, e) for e in _entries(store, name)]
            heading = "transcription" if is_transcribed(store, language) else "word"
            write_tsv(table, (heading, "pos", "gloss", "gloss_lang"), [*earlier, *rows])
            file = File(f"accepted-{language}.tsv", table.getvalue().encode())
            target = Target(name, replace=True, credit=_CREDIT, origin=Origin.PREDICTED)
            import_files(store, [file], language, target)


def _row(form: str, source: Word | Entry | None) -> tuple[str, str, str, str]:
    glosses = source.glosses if source else ()
    language = glosses[0].language if glosses else ""
    meaning = gloss_text(tuple(gloss for gloss in glosses if gloss.language == language))
    return form, source.pos if source else "", meaning, language


def _entries(store: Store, name: str) -> list[Entry]:
    own = [listing for listing in dictionaries.listings(store) if listing.dictionary.name == name]
    part_ids = [part.id for listing in own for part in listing.parts]
    return [record.entry for record in dictionaries.records(store, part_ids=part_ids)]
