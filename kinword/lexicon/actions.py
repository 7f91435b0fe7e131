"""What the buttons of the Dictionaries page do."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from core.lexicon.editions import Target
from core.lexicon.entries import Word
from core.lexicon.holdings import Merges
from core.lexicon.reading import ParsedFiles
from core.progress import Steps
from db.lexicon import dictionaries, set_aside, words
from db.lexicon.set_aside import SetAsideDictionary
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.lexicon import editing, importing
from kinword.lexicon.editing import Exchange
from kinword.lexicon.summaries import counted, summary, word_line

_JUDGEMENTS = " It has cognate judgements: to take them, choose it under Loaded."


class _DictionariesAction(Action):
    """Dictionaries share their words, so a change to any may alter what this one would do."""

    @property
    def target(self) -> Hashable:
        return "dictionaries"

    def revision(self, store: Store) -> Hashable:
        loaded = tuple(listing.dictionary for listing in dictionaries.listings(store))
        return loaded, words.revision(store)

    def what_changed(self, store: Store) -> str:
        return "A dictionary or one of its words has been changed since your page was drawn."


@dataclass(frozen=True)
class ImportFiles(_DictionariesAction):
    """`readings` holds one, which `apply` takes out: actions are remembered, and it is large."""

    readings: list[ParsedFiles] = field(compare=False, repr=False)
    into: Target

    def apply(self, store: Store, author: str) -> Steps[Receipt]:
        reading = self.readings.pop()
        editions, undo = yield from importing.import_undoably(store, reading, self.into)
        message = " ".join(summary(e) + _JUDGEMENTS * e.has_judgements for e in editions)
        if not undo.remove:
            return Receipt(message, changed=False, problems=reading.problems)
        message += _gone_note(store)
        return Receipt(message, ExchangeDictionaries(undo), problems=reading.problems)


@dataclass(frozen=True)
class ExchangeDictionaries(_DictionariesAction):
    """Removing, bringing back, and undoing either or an import."""

    wanted: Exchange
    removes = True

    def apply(self, store: Store, author: str) -> Receipt:
        undo = editing.exchange(store, self.wanted)
        message = editing.exchange_summary(self.wanted, undo) + _gone_note(store)
        return Receipt(message, ExchangeDictionaries(undo))


@dataclass(frozen=True)
class DiscardDictionary(Action):
    """Deleting one that has been set aside, for good."""

    earlier: SetAsideDictionary
    removes = True

    @property
    def target(self) -> Hashable:
        return "set-aside dictionary", self.earlier.id

    def revision(self, store: Store) -> Hashable:
        return self.earlier in set_aside.listed(store)

    def what_changed(self, store: Store) -> str:
        return f"{self.earlier.name} has been brought back or deleted meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        set_aside.discard(store, self.earlier.id)
        return Receipt(f"Deleted the copy of {self.earlier.name} that was set aside.")


@dataclass(frozen=True)
class _WordsAction(Action):
    word_ids: tuple[int, ...]

    @property
    def target(self) -> Hashable:
        return "words", *self.word_ids

    def revision(self, store: Store) -> Hashable:
        found = _words(store, self.word_ids)
        entries = dictionaries.record_rows(store, word_ids=[word.id for word in found])
        return found, editing.merges_of(store, self.word_ids), tuple(entries)

    def what_changed(self, store: Store) -> str:
        names = " or ".join(dict.fromkeys(word.headword for word in _words(store, self.word_ids)))
        return f"{names} has been merged, split or imported anew since your page was drawn."


@dataclass(frozen=True)
class MergeWords(_WordsAction):
    def apply(self, store: Store, author: str) -> Receipt:
        named = _named(_words(store, self.word_ids))
        undo = SeparateWords(self.word_ids, editing.merges_of(store, self.word_ids))
        merged = editing.merge_words(store, self.word_ids)
        return Receipt(f"Merged {named}, with all their decisions.", undo, created=merged)


@dataclass(frozen=True)
class SeparateWords(_WordsAction):
    merges: Merges

    def apply(self, store: Store, author: str) -> Receipt:
        editing.separate_words(store, self.merges)
        named = _named(_words(store, self.word_ids))
        return Receipt(f"Separated {named}. Each has its own decisions.", MergeWords(self.word_ids))


@dataclass(frozen=True)
class SplitWord(_WordsAction):
    record_ids: tuple[int, ...]

    def apply(self, store: Store, author: str) -> Receipt:
        (word_id,) = self.word_ids
        before = dictionaries.records(store, word_ids=[word_id])
        new = editing.split_word(store, word_id, self.record_ids)
        rest = (record.lexeme_id for record in before if record.id not in self.record_ids)
        both = _words(store, [*rest, new])
        message = f"Split into {_named(both)}. Decisions stay with the word that they were made on."
        return Receipt(message, MergeWords(tuple(word.id for word in both)), created=new)


def _words(store: Store, ids: Iterable[int]) -> tuple[Word, ...]:
    return tuple(sorted(set(words.words_by_id(store, ids).values()), key=lambda word: word.id))


def _named(several: Iterable[Word]) -> str:
    return " and ".join(word_line(word)[:80] for word in several)


def _gone_note(store: Store) -> str:
    if gone := len(editing.decisions_on_gone_words(store)):
        return f" Kept under Loaded: {counted(gone, 'decision', 'decisions')} whose word has gone."
    return ""
