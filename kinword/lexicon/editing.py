"""Removing a dictionary, and merging and splitting words. No decision is ever lost by these."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from core.errors import KinwordError
from core.lexicon.entries import Word
from core.lexicon.holdings import Holdings, merge, split
from core.review.decisions import Standing
from core.text.spelling import unify
from db.lexicon import dictionaries, holdings, words
from db.lexicon.dictionaries import Listing
from db.review import decisions
from db.store import Store


def find_dictionary(store: Store, name: str) -> Listing:
    for listing in dictionaries.listings(store):
        if listing.dictionary.name == name:
            return listing
    raise KinwordError(f'No dictionary is called "{name}". `kinword dictionaries` lists them.')


def remove_dictionary(store: Store, name: str) -> None:
    """Its words leave the rankings, and come back with their decisions if it is imported again."""
    with holdings.editing_lock(store):
        listing = find_dictionary(store, name)
        with _editing(store, listing.entries_by_language) as held:
            held.drop_parts(part.id for part in listing.parts)


def decisions_on_gone_words(store: Store) -> list[tuple[Word, Word, Standing]]:
    """The decided pairs in which a word is no longer in any dictionary, with that word first."""
    gone = words.out_of_use(store)
    standings = decisions.standing(store) if gone else {}
    affected = {pair: standing for pair, standing in standings.items() if gone.intersection(pair)}
    found = words.words_by_id(store, {id_ for pair in affected for id_ in pair})
    ordered = ((a, b, s) if a in gone else (b, a, s) for (a, b), s in affected.items())
    return [(found[a], found[b], standing) for a, b, standing in ordered]


def find_words(store: Store, language: str, texts: Iterable[str], *, most: int) -> list[Word]:
    """The best matches of each text. A word that has gone is found by its exact spelling."""
    ids: list[int] = []
    for text in texts:
        spelt = words.spelt(store, language, [unify(text, language)])
        ids += [root for _, root, _ in spelt] + words.search(store, language, text)[:most]
    found = words.words_by_id(store, ids)
    return [found[id_] for id_ in dict.fromkeys(ids)]


def merge_words(store: Store, word_ids: Collection[int]) -> int:
    """Make the words one, with all their decisions, and return its id."""
    with holdings.editing_lock(store), _editing(store, _languages(store, word_ids)) as held:
        return merge(held, word_ids)


def split_word(store: Store, word_id: int, record_ids: Collection[int]) -> int:
    """Give these entries of the word a word of their own, and return its id."""
    with holdings.editing_lock(store), _editing(store, _languages(store, [word_id])) as held:
        return split(held, word_id, record_ids)


@contextmanager
def _editing(store: Store, languages: Iterable[str]) -> Iterator[Holdings]:
    before = holdings.load(store, languages)
    after = before.copy()
    yield after
    after.refresh_lexemes()
    holdings.save(store, before, after)


def _languages(store: Store, word_ids: Collection[int]) -> set[str]:
    found = words.words_by_id(store, word_ids, glosses=False)
    if missing := set(word_ids) - found.keys():
        raise KinwordError(f"No word has the id {min(missing)}. `kinword words` prints the ids.")
    return {word.language for word in found.values()}
