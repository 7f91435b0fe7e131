"""Reading etymons and the bibliography, and the one way to write them."""

from collections.abc import Collection, Mapping, Sequence

from core.errors import KinwordError
from core.etymology.etymon import Etymon
from core.etymology.index import EtymonIndex
from core.etymology.saving import EtymonChange, extensions, plan_save, replacement
from core.etymology.sources import Source
from core.review.decisions import Decision
from db.etymology import saves
from db.etymology.etymon_cache import etymon_index, with_words
from db.store import Store


def etymons(store: Store) -> EtymonIndex:
    """All etymons as the decisions stand now, their words with glosses.

    Iterate over it, or use `by_number`, `holding` and `with_reflexes`. It is the same object
    until something changes, and an etymon that a change cannot reach stays the same object too.
    """
    return etymon_index(store)[0]


def bibliography(store: Store) -> Mapping[str, Source]:
    """By BibTeX key."""
    return saves.bibliography(store)


def save_etymons(
    store: Store,
    given: Sequence[Etymon],
    author: str,
    *,
    uid: str,
    decisions: Sequence[Decision] = (),
    sources: Sequence[Source] = (),
    replacing: bool = False,
) -> bool:
    """Save etymons with the author's decisions that they imply, all or nothing.

    An etymon extends the one that has its number and one of its words, or else its reflexes, and
    takes nothing from it. If it has reflexes of two, they merge. Otherwise it is new, and keeps
    its number if that was never used here. With `replacing`, it instead takes the place of the
    etymon with its number, and the words that it leaves out are taken out.

    `decisions` are stored as they are, and the etymons are compared with what follows from them.
    `sources` replace those with the same key, and one without a kind removes it.

    `uid` names the save for `undo_save`, and a second save with it does nothing. Returns whether
    anything was stored. Raises `KinwordError` if a member contradicts a decision.
    """
    if not author.strip():
        raise KinwordError("A change needs its author. Give your name first.")
    pairs = (decision.pair for decision in decisions)
    ids = set().union(*pairs, *(etymon.ids for etymon in given))
    new_sources = [source for source in sources if bibliography(store).get(source.key) != source]
    while True:
        index, revision = etymon_index(store)
        if saves.is_saved(store, uid):
            return False
        index = _with_checked_words(store, index, ids).supposing(decisions)
        implied, records = plan_save(index, _changes(index, given, replacing), author)
        if not (decisions or implied or records or new_sources):
            return False
        if saves.write_save(store, uid, revision, [*decisions, *implied], records, new_sources):
            return True


def undo_save(store: Store, uid: str) -> None:
    """Take back all that a save stored. Repeating it, or an unknown `uid`, does nothing.

    Raises `KinwordError` while a later save of one of its etymons stands.
    """
    if uid:
        saves.undo_save(store, uid)


def _changes(index: EtymonIndex, given: Sequence[Etymon], replacing: bool) -> list[EtymonChange]:
    return [replacement(index, one) for one in given] if replacing else extensions(index, given)


def _with_checked_words(store: Store, index: EtymonIndex, ids: Collection[int]) -> EtymonIndex:
    index = with_words(store, index, ids)
    if any(word not in index.words or index.words[word].id != word for word in ids):
        raise KinwordError("A word has been merged or is not in the store. Reload the page.")
    return index
