"""The one way that a predicted word enters a dictionary, and leaves it again: a user says so."""

import io
import re
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from threading import Lock

from core.errors import KinwordError
from core.io.files import File
from core.io.sheet_output import write_tsv
from core.lexicon.editions import Target
from core.lexicon.entries import Entry, Origin, Word, gloss_text
from core.lexicon.languages import language_name
from core.text.spelling import unify
from db.lexicon import dictionaries, set_aside, words
from db.store import Store
from kinword.actions import Action, Receipt
from kinword.forms.spellings import by_spelling, is_transcribed
from kinword.lexicon.editing import remove_dictionary
from kinword.lexicon.importing import import_files

SourcedForm = tuple[str, Word | Entry | None]
"""A predicted form, and the word whose meaning it takes."""

_CREDIT = "Predicted by Kinword and accepted by its users"
_MOST_NAMED = 5
_one_at_a_time = Lock()


@dataclass(frozen=True)
class AcceptPredictions(Action):
    language: str
    forms: tuple[SourcedForm, ...]

    @property
    def target(self) -> Hashable:
        return "predictions", self.language

    def revision(self, store: Store) -> Hashable:
        return _listed_meanings(store, self.language, [form for form, _ in self.forms])

    def what_changed(self, store: Store) -> str:
        return f"The form has been added to {language_name(self.language)} meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        added = accept(store, self.language, self.forms)
        if not added:
            return Receipt("The dictionary has these words already.", changed=False)
        forms = tuple(dict.fromkeys(form for form, _ in added))
        undo = WithdrawPredictions(self.language, forms, tuple(_meaning(s) for _, s in added))
        return Receipt(f"Added {_named(forms)}, marked as predicted.", undo)


@dataclass(frozen=True)
class WithdrawPredictions(Action):
    """If `meanings` are given, a form's other meanings stay."""

    language: str
    forms: tuple[str, ...]
    meanings: tuple[frozenset[str], ...] = ()
    removes = True

    @property
    def target(self) -> Hashable:
        return "predictions", self.language

    def revision(self, store: Store) -> Hashable:
        return _listed_meanings(store, self.language, self.forms)

    def what_changed(self, store: Store) -> str:
        return f"{_named(self.forms)} has been taken back meanwhile."

    def apply(self, store: Store, author: str) -> Receipt:
        entries = withdraw(store, self.language, self.forms, self.meanings)
        if not entries:
            return Receipt(f"{_named(self.forms)} is no accepted prediction.", changed=False)
        undo = AcceptPredictions(self.language, tuple((e.headword, e) for e in entries))
        return Receipt(f"Took back {_named(self.forms)}. Any decisions are kept.", undo)


def can_accept(store: Store, language: str) -> bool:
    """Only beside a real dictionary: a prediction from the starter list rests on nothing."""
    return not any(own.starter for own in words.languages(store) if own.code == language)


def accept(store: Store, language: str, forms: Sequence[SourcedForm]) -> list[SourcedForm]:
    """Add forms to a dictionary of their own, and return those that were new."""
    if not can_accept(store, language):
        raise KinwordError(f"Import a dictionary of {language_name(language)} to add words to.")
    name = f"Accepted predictions, {language_name(language)}"
    with _one_at_a_time:
        listed = by_spelling(store, language)
        new = [(f, s) for f, s in forms if not stands_for(listed.get(unify(f, language), ()), s)]
        if new:
            earlier = _accepted(store, language).get(name, [])
            _rewrite(store, language, name, [*((e.headword, e) for e in earlier), *new])
    return new


def stands_for(listed: Sequence[Word], source: Word | Entry | None) -> bool:
    """Whether one of the `listed` words, spelt as a prediction, is the cognate of `source`.

    Any real word counts, but an accepted prediction only if it has the source's meaning.
    """
    return any(
        not word.is_model_made or _meaning(source) <= _words_in(gloss_text(word.glosses))
        for word in listed
    )


def withdraw(
    store: Store, language: str, forms: Collection[str], meanings: Collection[frozenset[str]] = ()
) -> list[Entry]:
    """Take accepted forms out again, and return their entries."""
    spellings, withdrawn = {unify(form, language) for form in forms}, []
    with _one_at_a_time:
        for name, entries in _accepted(store, language).items():
            spelt = (e for e in entries if unify(e.headword, language) in spellings)
            if going := [e for e in spelt if not meanings or _meaning(e) in meanings]:
                withdrawn += going
                rest = [(entry.headword, entry) for entry in entries if entry not in going]
                _rewrite(store, language, name, rest)
    return withdrawn


def _rewrite(store: Store, language: str, name: str, forms: Sequence[SourcedForm]) -> None:
    if not forms:
        set_aside.discard(store, remove_dictionary(store, name).bring_back[0])
        return
    table, heading = io.StringIO(), "transcription" if is_transcribed(store, language) else "word"
    write_tsv(table, (heading, "pos", "gloss", "gloss_lang"), [_row(*pair) for pair in forms])
    file = File(f"accepted-{language}.tsv", table.getvalue().encode())
    target = Target(name, replace=True, credit=_CREDIT, origin=Origin.PREDICTED, allow_loss=True)
    import_files(store, [file], language, target)


def _row(form: str, source: Word | Entry | None) -> tuple[str, str, str, str]:
    glosses = source.glosses if source else ()
    language = glosses[0].language if glosses else ""
    meaning = gloss_text(tuple(gloss for gloss in glosses if gloss.language == language))
    return form, source.pos if source else "", meaning, language


def _meaning(source: Word | Entry | None) -> frozenset[str]:
    """The words of the source's gloss, as a set, since an import may divide it differently."""
    return _words_in(_row("", source)[2])


def _words_in(gloss: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W\d]+", gloss))


def _accepted(store: Store, language: str) -> dict[str, list[Entry]]:
    """The accepted entries, by dictionary. Bringing back a removed one can make a second."""
    return {
        own.dictionary.name: [
            record.entry for record in dictionaries.records(store, part_ids=[own.parts[0].id])
        ]
        for own in dictionaries.listings(store)
        if own.dictionary.predicted and language in own.entries_by_language
    }


def _listed_meanings(store: Store, language: str, forms: Sequence[str]) -> Hashable:
    listed = by_spelling(store, language)
    spelt = (listed.get(unify(form, language), ()) for form in forms)
    return tuple(tuple(word.glosses for word in own) for own in spelt)


def _named(forms: Sequence[str]) -> str:
    more = f" and {len(forms) - _MOST_NAMED:,} more" * (len(forms) > _MOST_NAMED)
    return ", ".join(forms[:_MOST_NAMED]) + more
