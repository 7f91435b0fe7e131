"""Etymons' alignments in the ranker's sound units, for the page and the exports alike."""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from core.etymology.etymon import Etymon
from core.etymology.multiple_alignment import align_etymon
from core.lexicon.entries import Word
from db.cache import cached
from db.lexicon import words
from db.store import Store

if TYPE_CHECKING:
    from core.cognates.ranker.units import UnitInventory

_LANGUAGES_KEPT = 256


def alignment(store: Store, etymon: Etymon) -> dict[int, list[str]]:
    """A row of cells for each reflex, by word id, with the corrections by hand. A gap is ""."""
    return align_etymon(etymon, unit_splitter(store))


def unit_splitter(store: Store) -> Callable[[Word], list[str]]:
    """A function that divides a word into its language's sound units."""
    inventory = cache(partial(_inventory, store))
    return lambda word: inventory(word.language).split(word.spelling)


@cached(keep=_LANGUAGES_KEPT, revision=words.revision)
def _inventory(store: Store, language: str) -> "UnitInventory":
    """The language's sound units as the ranker finds them, but without loading its glosses."""
    from core.cognates.ranker.units import UnitInventory

    return UnitInventory.of(words.unpredicted_spellings(store, language))
