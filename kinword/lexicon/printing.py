"""The stored words and entries of a language as the rows of a table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from core.lexicon.entries import Entry, Word, gloss_text, marked_headword
from core.lexicon.holdings import Record
from db.lexicon import dictionaries, set_aside, words
from db.store import Store
from kinword.lexicon.editing import decisions_on_gone_words

_SHARED_COLUMNS = ("word", "pos", "gloss", "gloss_lang", "homonym")
WORD_COLUMNS = (*_SHARED_COLUMNS, "id", "spelling", "variants", "dictionary")
GONE_COLUMNS = ("lang_a", "word_a", "lang_b", "word_b", "verdict")
SET_ASIDE_COLUMNS = ("number", "name", "entries", "reason", "time")
ENTRY_COLUMNS = (*_SHARED_COLUMNS, "id", "concept", "dictionary", "place")


def word_rows(store: Store, language: str) -> Iterator[tuple[object, ...]]:
    """A row for each word in use. `variants` are the other ways in which its entries write it."""
    names = dictionary_names(store)
    by_word = records_by_word(store, dictionaries.records(store, languages=[language]))
    for word in words.words(store, language):
        records = by_word[word.id]
        yield (
            *cells(word),
            word.id,
            "transcription" if word.transcribed else "ordinary",
            _joined(r.entry.headword for r in records if r.entry.headword != word.headword),
            _joined(names[record.part_id] for record in records),
        )


def entry_rows(store: Store, language: str) -> Iterator[tuple[object, ...]]:
    """A row for each entry of each dictionary, with the id of its word."""
    names = dictionary_names(store)
    by_word = records_by_word(store, dictionaries.records(store, languages=[language]))
    for word_id, records in by_word.items():
        for entry, part_id, *_ in records:
            yield *cells(entry), word_id, entry.concept, names[part_id], entry.place


def gone_rows(store: Store) -> list[tuple[str, ...]]:
    """A row for each decided pair whose first word is no longer in any dictionary."""
    return [
        (a.language, marked_headword(a), b.language, marked_headword(b), standing.name)
        for a, b, standing in decisions_on_gone_words(store)
    ]


def set_aside_rows(store: Store) -> Iterator[tuple[object, ...]]:
    for one in set_aside.listed(store):
        reason, entries = "replaced" if one.replaced else "removed", one.entries_by_language
        yield one.id, one.name, sum(entries.values()), reason, f"{one.time:%Y-%m-%dT%H:%M:%SZ}"


def cells(item: Word | Entry) -> tuple[object, ...]:
    """The headword, part of speech, glosses, their languages and the homonym number."""
    languages = ", ".join(dict.fromkeys(g.language for g in item.glosses if g.language))
    return item.headword, item.pos, gloss_text(item.glosses), languages, item.homonym or ""


def dictionary_names(store: Store) -> dict[int, str]:
    """For each part, the name of its dictionary."""
    listings = dictionaries.listings(store)
    return {part.id: listing.dictionary.name for listing in listings for part in listing.parts}


def records_by_word(store: Store, records: list[Record]) -> dict[int, list[Record]]:
    """The records under the ids of their words, less starter entries that have been superseded."""
    listings = dictionaries.listings(store)
    starter = {p.id for listing in listings if listing.dictionary.starter for p in listing.parts}
    superseded = {language.code for language in words.languages(store) if not language.starter}
    merges = words.merges(store)
    by_word = defaultdict(list)
    for record in records:
        if record.part_id not in starter or record.entry.language not in superseded:
            by_word[merges.get(record.lexeme_id, record.lexeme_id)].append(record)
    return by_word


def _joined(texts: Iterable[str]) -> str:
    return "; ".join(dict.fromkeys(texts))
