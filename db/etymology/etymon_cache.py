"""All etymons in memory, kept up with the decisions. Reading gives new ones their numbers."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from core.errors import KinwordError
from core.etymology.index import EtymonIndex
from core.lexicon.entries import gc_paused
from db.cache import Latest, cached
from db.etymology import records
from db.lexicon import words
from db.review.decision_cache import DecisionCache, decision_cache
from db.store import Store

_ATTEMPTS = 5


@dataclass(frozen=True, slots=True)
class _EtymonCache:
    """The index, with the decisions, words and revision of the records that it was made from."""

    words_revision: str = ""
    decisions: DecisionCache = field(default_factory=DecisionCache)
    revision: int = 0
    index: EtymonIndex = field(default_factory=EtymonIndex)


@cached()
def _latest(_store: Store) -> Latest[_EtymonCache]:
    return Latest(_EtymonCache())


def etymon_index(store: Store) -> tuple[EtymonIndex, int]:
    """The index, which is one object while nothing changes, and the revision of its records.

    While the store cannot be written, new etymons have the numbers that they are going to get.
    """
    latest = _latest(store)
    with latest.lock:
        latest.value = known = _updated(store, latest.value)
        for _attempt in range(_ATTEMPTS):
            if not known.index.unstored or not _store_numbers(store, known):
                break
            latest.value = known = _updated(store, known)
        return known.index.with_new_numbers, known.revision


def with_words(store: Store, index: EtymonIndex, ids: Collection[int]) -> EtymonIndex:
    missing = [word for word in ids if word not in index.words]
    if not missing:
        return index
    return replace(index, words={**index.words, **words.words_by_id(store, missing)})


def _store_numbers(store: Store, known: _EtymonCache) -> bool:
    """Returns False if the store cannot be written, as on a full or read-only disk."""
    try:
        with store.writing() as session:
            if records.revision(session) == known.revision:  # Or another process was first.
                records.write_numbers(session, known.index.unstored)
    except KinwordError:
        return False
    return True


@gc_paused()
def _updated(store: Store, known: _EtymonCache) -> _EtymonCache:
    words_revision, decisions = words.revision(store), decision_cache(store)
    if known.words_revision != words_revision or not decisions.extends(known.decisions):
        known = _EtymonCache(words_revision, DecisionCache(survivors=decisions.survivors))
    revision, changed = records.records_since(store, known.revision, decisions.survivors)
    if changed:  # A save's record must never come without its decisions.
        decisions = decision_cache(store)
        if not decisions.extends(known.decisions):
            return _updated(store, known)
    pairs = {decision.pair for decision in decisions.log[len(known.decisions.log) :]}
    if not pairs and not changed:
        return known
    # What is still unstored, because the write failed or came second, is looked at again.
    pairs |= known.index.decided(w for r in known.index.unstored for w in r.words).keys()
    saved = {m.word.id: m.word for record in changed for m in record.content.members}
    index = replace(known.index, standings=decisions.standings, logs=decisions.logs)
    index = replace(index, words={**saved, **index.words}) if saved else index
    index = with_words(store, index, set().union(*pairs))
    return _EtymonCache(words_revision, decisions, revision, index.updated(pairs, changed))
