"""Key presses for each right member, when Álgu's three-language sets go through Review.

A fresh store has the three word lists and no decision. Álgu knows the cognates of one word in
twenty, so only cards with a word of the split's three-language sets are dealt. The reviewer keeps
what Álgu joins and drops all else, true cognates that it lacks included. Every press counts, on
wrong cards too. Root cards are answered until none is left. Pair cards never run out, and are
answered in a copy of the store until three quarters of the words are members, which is about what
root cards reach on the development split. The models learn between hands.
"""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from itertools import cycle, islice
from multiprocessing import get_context
from pathlib import Path

from benchmarks.data import algu
from benchmarks.data.algu_store import algu_store, spelt
from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.quality.options import option_parser
from core.cognates.verdicts import Verdict
from core.etymology.proposal.sets import ProposedRow
from core.etymology.root_answer import AnsweredRow, RootAnswer, TickedWord
from core.graphs import connected
from core.review.decisions import new_uid
from core.review.queue import Order
from db.store import Store
from kinword.cognates.ranking import RankingJob
from kinword.etymology.etymons import etymons
from kinword.etymology.linking import links_jobs
from kinword.etymology.root_answers import deliver_roots
from kinword.etymology.root_cards import RootCard, deal_roots
from kinword.review.queues import queued
from kinword.review.reviewing import deliver

REVIEWER = "Álgu"
PAIRS_A_HAND = 100
PAIRS_UNTIL = 0.75

SetOfWord = Mapping[int, int]
Review = Callable[[Store, SetOfWord], Iterator[int]]


def main() -> None:
    parser = option_parser(__doc__, peers=False)
    parser.add_argument("--no-glosses", action="store_true")
    options = parser.parse_args()
    with algu_store(glosses=not options.no_glosses) as loaded:
        ids = {
            (code, word.spelling): word.id
            for code in algu.LANGUAGES
            for word in loaded.vocabulary(code).words
        }
        sets = _three_language_sets(algu.split(options.split).test)
        set_of = {ids[word]: number for number, members in enumerate(sets) for word in members}
        print(f"{len(sets):,} sets with {len(set_of):,} words\n")
        print_header("Cards of", "Cards", "Presses", "Right members", "Whole sets", "Presses each")
        with fresh_home() as copy, ProcessPoolExecutor(2, get_context("spawn")) as pool:
            shutil.copytree(loaded.home, copy, dirs_exist_ok=True)
            ways = ("Roots", _by_root, copy), ("Pairs", _by_pair, loaded.home)
            for row in [pool.submit(_measured, *way, set_of) for way in ways]:
                print_row(*row.result())


def _measured(title: str, review: Review, home: Path, set_of: SetOfWord) -> tuple[object, ...]:
    """Members are counted in the store's etymons, and must all be right."""
    store = Store.open(home)
    presses, found = list(review(store, set_of)), etymons(store)
    assert all(len({set_of[word] for word in etymon.ids}) == 1 for etymon in found)
    members, whole = _members(store), sum(len(etymon.languages) == 3 for etymon in found)
    return title, len(presses), sum(presses), members, whole, f"{sum(presses) / members:.3f}"


def _members(store: Store) -> int:
    return sum(len(etymon.reflexes) for etymon in etymons(store))


def _three_language_sets(pairs: algu.Pairs) -> list[list[tuple[str, str]]]:
    links = [((a, x), (b, y)) for (a, b), rows in pairs.items() for x, y in spelt((a, b), rows)]
    return [words for words in connected(links) if len({code for code, _ in words}) == 3]


def _by_root(store: Store, set_of: SetOfWord) -> Iterator[int]:
    """The presses on each card."""
    while True:
        for job in links_jobs(store):
            if not (run := job.active(store)) or job.is_stale(store, run):
                job.run_now(store)
        hand = deal_roots(store, REVIEWER, algu.LANGUAGES, of_words=set_of)
        if not hand:
            return
        for card in hand:
            answer = _answer(card, set_of)
            deliver_roots(store, [asdict(answer)])  # A refused card's presses count too.
            yield 1 + (answer.outcome == "accept") * sum(map(_digit_presses, answer.rows))


def _answer(card: RootCard, set_of: SetOfWord) -> RootAnswer:
    """Keep the set that most rows offer a word of. If no two rows do, all are unrelated."""
    rows = card.proposal.rows
    offered = [dict.fromkeys(set_of.get(x.word.id) for x in row.candidates) for row in rows]
    votes = Counter(number for row in offered for number in row if number is not None)
    confirmed = (set_of[row.best.word.id] for row in rows if row.is_confirmed)
    wanted = next(confirmed, max(votes, key=votes.__getitem__))

    def answered(row: ProposedRow) -> AnsweredRow:
        ids = tuple(candidate.word.id for candidate in row.candidates)
        right = (word for word in ids if set_of.get(word) == wanted or votes[wanted] < 2)
        return AnsweredRow(ids, next(map(TickedWord, right), None), row.is_confirmed)

    outcome = "accept" if votes[wanted] > 1 else "unrelated"
    return RootAnswer(new_uid(), REVIEWER, outcome, tuple(map(answered, rows)), card.seen)


def _digit_presses(row: AnsweredRow) -> int:
    """Each press goes on to the next candidate, and then to none. X and a digit drop at once."""
    return row.candidates.index(row.ticked.word) if row.ticked else min(len(row.candidates), 2)


def _by_pair(store: Store, set_of: SetOfWord) -> Iterator[int]:
    """One press a card, from the default queue of each pair of languages in turn."""
    for a, b in cycle(algu.LANGUAGE_PAIRS):
        RankingJob.of(a, b).run_now(store)
        for card in list(islice(queued(store, a, b, Order.ROOTS, of_words=set_of), PAIRS_A_HAND)):
            verdict = Verdict.COGNATE if set_of[card.a] == set_of.get(card.b) else Verdict.UNRELATED
            answer = {"a": card.a, "b": card.b, "verdict": verdict, "note": ""}
            deliver(store, [answer | {"uid": new_uid(), "author": REVIEWER}])
            yield 1
            if _members(store) >= PAIRS_UNTIL * len(set_of):
                return


if __name__ == "__main__":
    main()
