"""An etymon's alignment in the ranker's sound units, with its corrections."""

from typing import TYPE_CHECKING

from core.etymology.etymon import Etymon
from core.etymology.multiple_alignment import align_etymon
from db.cache import cached
from db.lexicon import words
from db.store import Store

if TYPE_CHECKING:
    from core.cognates.ranker.units import UnitInventory

_LANGUAGES_KEPT = 256


def alignments(store: Store, etymons: list[Etymon]) -> list[dict[int, list[str]]]:
    """For each etymon, a row of cells for each reflex, by word id. A gap is ""."""
    languages = {language for etymon in etymons for language in etymon.languages}
    units = {language: _inventory(store, language) for language in languages}
    return [align_etymon(e, lambda w: units[w.language].split(w.spelling)) for e in etymons]


@cached(keep=_LANGUAGES_KEPT, revision=words.revision)
def _inventory(store: Store, language: str) -> "UnitInventory":
    """The same as the ranker's, without reading the language's glosses."""
    from core.cognates.ranker.units import UnitInventory

    return UnitInventory.of(words.unpredicted_spellings(store, language))
