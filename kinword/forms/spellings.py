"""A language's words by spelling, against which predicted forms are looked up."""

from core.lexicon.entries import Word
from db.cache import cached
from db.lexicon import words
from db.store import Store


def is_transcribed(store: Store, language: str) -> bool:
    return next((own[0].transcribed for own in by_spelling(store, language).values()), False)


@cached(keep=4, revision=words.revision)
def by_spelling(store: Store, language: str) -> dict[str, list[Word]]:
    """The words in the language's usual script: its ordinary spelling, or else transcription."""
    every = words.words(store, language)
    transcribed = 2 * sum(word.transcribed for word in every) > len(every)
    found: dict[str, list[Word]] = {}
    for word in every:
        if word.transcribed == transcribed:
            found.setdefault(word.spelling, []).append(word)
    return found
