"""The queues of the ranking in use, given the decisions so far."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from core.cognates.models import DEFAULT
from core.cognates.ranking import Candidate, Ranking, is_among
from core.cognates.verdicts import Pair, Verdict, pair_of
from core.review.queue import DecidedPairs, Deck, Order, by_probability, from_deck
from core.review.word_families import WordPair
from db.cache import cached
from db.etymology.etymon_cache import etymon_index
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import job_in_use, ranking_in_use
from kinword.cognates.evidence import vocabulary
from kinword.cognates.ranking import RankingJob
from kinword.lexicon.lookup import IDENTIFYING, identifying_cells
from kinword.review.laws import ranker_in_use
from kinword.review.state import review_state

QUEUE_HEADER = [
    *("word_a", "word_b", "probability"),
    *(f"{name}_{side}" for side in "ab" for name in IDENTIFYING),
    "loan",
]
WHEN_EMPTY = {
    Order.INHERITED: "No cards. Pairs come here once the model can tell inherited words from "
    "loans: mark some of each in another queue.",
    Order.DRIFTED: "No cards. This queue needs words whose glosses can be compared.",
}
_DECKS_KEPT = 8


def queued(
    store: Store,
    a: str,
    b: str,
    order: Order,
    *,
    of_words: Collection[int] | None = None,
    is_free: Callable[[Pair], bool] = lambda _: True,
    skipped: int = 0,
) -> Iterator[Candidate]:
    """The pairs that nobody has decided and no set implies, with the word of `a` first.

    `of_words` keeps to some words of `a`. `skipped` counts the cards that the reviewer passed over.
    """
    job = job_in_use(store, a, b)
    ranking = ranking_in_use(store, job.a, job.b, job.model)
    if ranking is None:
        return iter(())
    if of_words is not None:
        ranking = ranking.only(is_among(ranking.a if a == job.a else ranking.b, of_words))
    standing, (decided, implied) = decisions.standing(store, a, b), _decided(store, job.a, job.b)

    def is_open(pair: Pair) -> bool:
        return pair not in standing and pair not in implied and is_free(pair)

    cards: Iterator[Candidate]
    if order.needs_deck:
        decks = _decks(store, job, order, ranking)
        cards = (card for deck in decks for card in from_deck(deck, decided, is_open=is_open))
    else:
        cards = by_probability(ranking, order, is_open=is_open, shown=len(standing) + skipped)
    return cards if a == job.a else (replace(card, a=card.b, b=card.a) for card in cards)


def queue_rows(store: Store, cards: Sequence[Candidate]) -> Iterator[list[object]]:
    """The rows under `QUEUE_HEADER`."""
    found = words.words_by_id(store, {id_ for c in cards for id_ in (c.a, c.b)}, glosses=False)
    for card in cards:
        a, b = found[card.a], found[card.b]
        probability, loan = ("" if p is None else f"{p:.6g}" for p in (card.probability, card.loan))
        details = *identifying_cells(a), *identifying_cells(b)
        yield [a.headword, b.headword, probability, *details, loan]


def _decks(store: Store, job: RankingJob, order: Order, ranking: Ranking) -> Iterator[Deck]:
    """The ranking's deck and, for whoever gets through it, a deck of the rest, and so on."""
    revision = ranking, words.revision(store)
    first = partial(_deck, store, job, order, ranking)
    deck = store.cache.get(Deck, (job, order), first, keep=_DECKS_KEPT, revision=revision)
    while len(deck.pairs):
        yield deck
        dealt = list(zip(deck.pairs.a.tolist(), deck.pairs.b.tolist(), strict=True))
        ranking = ranking.only(~ranking.among(dealt))
        deck = _deck(store, job, order, ranking)


def _deck(store: Store, job: RankingJob, order: Order, ranking: Ranking) -> Deck:
    from core.review.deck import make_deck

    ranker = ranker_in_use(store, job.a, job.b) if job.model == DEFAULT else None
    a, b = vocabulary(store, job.a), vocabulary(store, job.b)
    decided = decisions.standing(store, job.a, job.b)
    return make_deck(ranking, a, b, order, ranker=ranker, decided=decided)


@cached(keep=8, revision=lambda store, *_: review_state(store))
def _decided(store: Store, a: str, b: str) -> tuple[DecidedPairs, set[Pair]]:
    """The settled pairs, and the ids of those that sets imply, which count as confirmed."""
    state, standings = review_state(store), decisions.standing(store, a, b)
    confirmed: list[WordPair] = []
    rejected: list[WordPair] = []
    for (i, j), standing in standings.items():
        if standing.verdict and standing.verdict.sure:
            x, y = state.words[i], state.words[j]
            own = rejected if standing.verdict is Verdict.UNRELATED else confirmed
            own.append((x, y) if x.language == a else (y, x))
    larger = (etymon for etymon in etymon_index(store)[0] if len(etymon.members) > 2)
    within = (pair for e in larger for pair in product(e.reflexes_in(a), e.reflexes_in(b)))
    implied = [(x, y) for x, y in within if pair_of(x.id, y.id) not in standings]
    return DecidedPairs(confirmed + implied, rejected), {pair_of(x.id, y.id) for x, y in implied}
