"""What an import did, or would do, in the user's words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from core.lexicon.editions import Edition
from core.lexicon.entries import Entry, Word, gloss_text
from core.lexicon.languages import language_name
from core.text.spelling import letters

_LANGUAGES_NAMED = 3


def summary(edition: Edition) -> str:
    sources = edition.sources.values()
    counts = Counter(entry.language for source in sources for entry in source.entries)
    text = f"{edition.dictionary.name}: {counted(counts.total(), 'entry', 'entries')} in "
    text += languages_text(counts)
    if not edition.replaces:
        return f"{text}, making {counted(len(edition.added), 'word', 'words')}."
    if not (edition.added or edition.changed or edition.gone):
        return f"{text}. Nothing has changed since the last edition."
    return (
        f"{text}. New edition: {len(edition.added):,} added, {len(edition.changed):,} changed, "
        f"{len(edition.gone):,} gone."
    )


def judgements_hint(name: str) -> str:
    return (
        f"{name} has cognate judgements. To take them as decisions credited to it, run: "
        f'kinword dictionaries "{name}" --cognates'
    )


def changes(edition: Edition) -> list[tuple[str, str, str]]:
    """How a new edition differs from the last: the kind of change, the entry before and after."""
    if not edition.replaces:
        return []
    return [
        *(("gone", word_line(record.entry), "") for record in edition.gone),
        *(("changed", word_line(old.entry), word_line(new.entry)) for old, new in edition.changed),
        *(("added", "", word_line(record.entry)) for record in edition.added),
    ]


def letter_counts(entries: Iterable[Entry]) -> list[tuple[str, int, Entry]]:
    """Each letter of the headwords with its count and an entry that has it, rarest first."""
    counts: Counter[str] = Counter()
    examples: dict[str, Entry] = {}
    for entry in entries:
        found = letters(unicodedata.normalize("NFC", entry.headword).lower())
        counts.update(found)
        if len(counts) > len(examples):
            examples = dict.fromkeys(found, entry) | examples
    return [(letter, n, examples[letter]) for letter, n in reversed(counts.most_common())]


def languages_text(entries_by_language: Mapping[str, int]) -> str:
    if len(entries_by_language) > _LANGUAGES_NAMED:
        return f"{len(entries_by_language)} languages"
    return ", ".join(map(language_name, entries_by_language))


def counted(number: int, one: str, many: str) -> str:
    return f"{number:,} {one if number == 1 else many}"


def word_line(entry: Entry | Word) -> str:
    glosses = f"‘{gloss_text(entry.glosses)}’" if entry.glosses else ""
    return " ".join(map(str, filter(None, (entry.headword, entry.homonym, entry.pos, glosses))))
