"""All etymons in memory, kept up with the decisions. Reading gives new ones their numbers."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from core.etymology.index import EtymonIndex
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
    """The index, which is one object while nothing changes, and the revision of its records."""
    latest = _latest(store)
    with latest.lock:
        known = _brought_up(store, latest.value)
        for _attempt in range(_ATTEMPTS):
            if not known.index.unstored:
                break
            with store.writing() as session:
                if records.revision(session) == known.revision:  # Or another process was first.
                    records.write_words(session, known.index.unstored)
            known = _brought_up(store, known)
        latest.value = known
        return known.index, known.revision


def with_words(store: Store, index: EtymonIndex, ids: Collection[int]) -> EtymonIndex:
    missing = [word for word in ids if word not in index.words]
    if not missing:
        return index
    return replace(index, words={**index.words, **words.words_by_id(store, missing)})


def _brought_up(store: Store, known: _EtymonCache) -> _EtymonCache:
    words_revision = words.revision(store)
    revision, changed = records.records_since(store, known.revision, known.decisions.survivors)
    # Read after the records, so that a save's record never comes without its decisions.
    decisions = decision_cache(store)
    if known.words_revision != words_revision or not decisions.extends(known.decisions):
        empty = DecisionCache(survivors=decisions.survivors)
        return _brought_up(store, _EtymonCache(words_revision, empty))
    pairs = {decision.pair for decision in decisions.log[len(known.decisions.log) :]}
    if not pairs and not changed:
        return known
    # What is still unstored, because another process wrote meanwhile, is looked at again.
    pairs |= known.index.decided(w for r in known.index.unstored for w in r.words).keys()
    index = replace(known.index, standings=decisions.standings, logs=decisions.logs)
    index = with_words(store, index, set().union(*pairs, *(r.content.ids for r in changed)))
    return _EtymonCache(words_revision, decisions, revision, index.updated(pairs, changed))
