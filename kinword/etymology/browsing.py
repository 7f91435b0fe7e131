"""Finding etymons, and words to put in them."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import chain, islice, zip_longest

from core.etymology.etymon import Etymon, Role
from core.etymology.sets import unlike_words
from core.lexicon.entries import Word
from core.text.spelling import search_key
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import etymons


class EtymonFilter(StrEnum):
    ALL = "All etymons"
    CONFLICT = "With a conflict"
    UNLIKE = "To check"
    DOUBT = "With a doubt"
    LOAN = "With a loan"
    DERIVATIVE = "With a derivative"
    COMPOUND = "With a compound"
    NO_PROTO_FORM = "Without a proto-form"
    NO_SOURCE = "Without a source"


def find_etymons(
    store: Store, text: str = "", kind: EtymonFilter = EtymonFilter.ALL, lacking: str = ""
) -> list[Etymon]:
    """Those of the kind that have no reflex in the language `lacking`, best match first.

    The text may be a number, or be in a word, gloss, proto-form, donor form, note or citation.
    """
    index = etymons(store)
    tests: dict[EtymonFilter, Callable[[Etymon], object]] = {
        EtymonFilter.ALL: lambda _: True,
        EtymonFilter.CONFLICT: lambda e: e.conflicts,
        EtymonFilter.UNLIKE: lambda e: unlike_words(e.reflexes),
        EtymonFilter.DOUBT: lambda e: any(x.doubtful for x in e.members + e.donors),
        EtymonFilter.LOAN: lambda e: e.donors or e.in_role(Role.LOAN),
        EtymonFilter.DERIVATIVE: lambda e: e.in_role(Role.DERIVATIVE),
        EtymonFilter.COMPOUND: index.compounds_in,
        EtymonFilter.NO_PROTO_FORM: lambda e: not e.proto_forms,
        EtymonFilter.NO_SOURCE: lambda e: not e.citations,
    }
    text = text.strip()
    found = _matching(store, text) if text else sorted(index, key=lambda e: not e.conflicts)
    return [e for e in found if tests[kind](e) and not (lacking and lacking in e.languages)]


def find_words(store: Store, text: str, most: int) -> list[Word]:
    """The best matches of each language in turn, first those that are spelt as typed."""
    languages = [language.code for language in words.languages(store)]
    ids = list(islice(_best_first(store, languages, text), most + len(languages)))
    found, key = words.words_by_id(store, ids), search_key(text)
    return sorted((found[id_] for id_ in ids), key=lambda w: search_key(w.headword) != key)[:most]


def _matching(store: Store, text: str) -> list[Etymon]:
    index, key = etymons(store), search_key(text)
    languages = sorted({word.language for word in index.words.values()})
    numbered = [index.by_number.get(int(text))] if text.isdecimal() and len(text) < 10 else []
    by_word = (e for word in _best_first(store, languages, text) for e in index.holding(word))
    by_text = (e for e in index if key and any(key in search_key(x) for x in _texts(e)))
    return list({e.number: e for e in chain(numbered, by_word, by_text) if e}.values())


def _best_first(store: Store, languages: Iterable[str], text: str) -> Iterable[int]:
    by_rank = zip_longest(*(words.search(store, language, text) for language in languages))
    return filter(None, chain.from_iterable(by_rank))


def _texts(etymon: Etymon) -> Iterable[str]:
    forms = (x.form for x in etymon.proto_forms + etymon.donors)
    return filter(None, (*forms, etymon.note, *(c.source for c in etymon.citations)))
