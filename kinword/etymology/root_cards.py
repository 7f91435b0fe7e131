"""Dealing proposed roots to a reviewer, and counting those that are done."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from core.cognates.verdicts import Pair
from core.etymology.etymon import Etymon
from core.etymology.index import EtymonIndex
from core.etymology.proposal.sets import Proposal, ProposedRow, ProposedWord
from core.lexicon.entries import Word
from db.cache import cached
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.etymology.proposing import proposals
from kinword.review.dealing import HAND_SIZE, leased_hand, pairs_among

# What fits on a card and is worth a glance. Judgements, not tuned.
_LEAST_ALTERNATIVE, _MOST_DERIVATIVES = 0.1, 6


@dataclass(frozen=True, slots=True)
class RootCard:
    """Its words have glosses. It may add to an `etymon`. `seen` is as in a `RootAnswer`."""

    proposal: Proposal
    etymon: Etymon | None
    seen: Mapping[int, frozenset[int]]


def root_languages(store: Store) -> list[str]:
    """Those with a real dictionary, or the starter list's for as long as none has one."""
    loaded = words.languages(store)
    return [x.code for x in loaded if not x.starter] or [x.code for x in loaded]


def deal_roots(
    store: Store,
    reviewer: str,
    languages: Collection[str],
    *,
    skipped: Collection[Pair] = (),
    of_words: Collection[int] | None = None,
) -> list[RootCard]:
    """The reviewer's next cards, which nobody else is dealt. `of_words` keeps to those with one."""
    index = etymons(store)

    def cards(is_free: Callable[[Pair], bool]) -> Iterator[Proposal]:
        for found in proposals(store, languages):
            is_wanted = of_words is None or any(word in of_words for word in found.ids)
            # Loans, derivatives and doubtful words that have their place would form sets again.
            is_new = not all(map(index.holding, found.ids))
            if is_wanted and is_new and all(map(is_free, pairs_among(found.ids))):
                yield found

    hand = leased_hand(store, reviewer, cards, words=lambda found: found.ids, skipped=skipped)
    revision = words.revision(store)
    return [_card(_as_shown(store, found, revision), index) for found in hand]


def fellow_members(index: EtymonIndex, word: int) -> frozenset[int]:
    """All words of the etymons that have this one."""
    return frozenset().union(*(etymon.ids for etymon in index.holding(word)))


@cached(revision=lambda store, _: etymons(store))
def root_counts(store: Store, languages: tuple[str, ...]) -> tuple[int, dict[str, int]]:
    """How many etymons there are, and how many have no reflex in each of the languages."""
    index = etymons(store)
    having = Counter(language for etymon in index for language in etymon.languages)
    return len(index), {language: len(index) - having[language] for language in languages}


def _card(proposal: Proposal, index: EtymonIndex) -> RootCard:
    confirmed = {row.best.word.id for row in proposal.rows if row.is_confirmed}
    ids = (candidate.word.id for row in proposal.rows for candidate in row.candidates)
    seen = {word: fellow_members(index, word) for word in ids if index.holding(word)}
    return RootCard(proposal, index.with_reflexes(confirmed), seen)


@cached(keep=20 * HAND_SIZE)
def _as_shown(store: Store, proposal: Proposal, _words_revision: str) -> Proposal:
    """With glosses, the likelier alternatives and the shorter derivatives."""
    every = [candidate for row in proposal.rows for candidate in row.candidates]
    glossed = words.words_by_id(store, {w.id for x in every for w in (x.word, *x.derivatives)})
    return replace(proposal, rows=tuple(_shown_row(row, glossed) for row in proposal.rows))


def _shown_row(row: ProposedRow, glossed: Mapping[int, Word]) -> ProposedRow:
    def shown(candidate: ProposedWord) -> ProposedWord:
        shortest = sorted(candidate.derivatives, key=lambda word: len(word.spelling))
        derivatives = tuple(glossed[word.id] for word in shortest[:_MOST_DERIVATIVES])
        return replace(candidate, word=glossed[candidate.word.id], derivatives=derivatives)

    likely = (x for x in row.alternatives if x.probability >= _LEAST_ALTERNATIVE)
    return replace(row, best=shown(row.best), alternatives=tuple(map(shown, likely)))
