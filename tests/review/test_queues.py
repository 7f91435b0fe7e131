from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from core.cognates.pair_categories import Routine
from core.cognates.ranking import Ranking
from core.cognates.scorer import Candidates, Vocabulary
from core.cognates.verdicts import Verdict, pair_of
from core.lexicon.entries import Gloss, Word
from core.review.decisions import Decision
from core.review.deck import make_deck
from core.review.movers import risen
from core.review.queue import DecidedPairs, Order, from_deck
from core.review.word_families import Bases
from db.lexicon import words
from db.review import decisions
from db.runs import State
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import fine_tune_if_due
from kinword.cognates.scoring import train_now
from kinword.lexicon.starter import load_starter_if_empty
from kinword.review.lessons import last_lesson
from kinword.review.queues import queued

SAMI = RankingJob("sme", "sms")
# Finnish, North Sami, their glosses and the probability.
PAIRS = [
    ("video", "video", "video", "video", 0.999),
    ("kalastaja", "guolásteaddji", "fisher", "fisher", 0.99),
    ("kirjasto", "girjerádju", "library", "library", 0.98),
    ("tuotanto", "buvttadus", "production", "production", 0.97),
    ("kirja", "girji", "book", "book", 0.96),
    ("tuote", "buvtta", "product", "product", 0.95),
    ("kala", "guolli", "fish", "fish", 0.94),
    ("nimi", "namma", "name", "name", 0.9),
    ("kaima", "guoibmi", "namesake", "companion", 0.3),
]


class Lists:
    def __init__(self):
        self.a, self.b = (
            Vocabulary(code, [self.word(code, side, n) for n in range(len(PAIRS))])
            for side, code in enumerate(("fin", "sme"))
        )
        rows = np.arange(len(PAIRS), dtype=np.int32)
        found = Candidates(rows, rows, np.float32([pair[-1] for pair in PAIRS]))
        self.ranking = Ranking.of(found, self.a, self.b)

    @staticmethod
    def word(code, side, n):
        spelling, gloss = PAIRS[n][side], PAIRS[n][2 + side]
        return Word(100 * side + n, code, spelling, spelling, glosses=(Gloss(gloss, "eng"),))

    def dealt(self, order=Order.ROOTS, confirmed=(), rejected=()):
        pairs = {x.spelling: (x, y) for x, y in zip(self.a.words, self.b.words, strict=True)}
        decided = DecidedPairs([pairs[x] for x in confirmed], [pairs[x] for x in rejected])
        closed = {(x.id, y.id) for x, y in (*decided.confirmed, *decided.rejected)}
        deck = make_deck(self.ranking, self.a, self.b, order, ranker=None, decided=closed)
        cards = from_deck(deck, decided, is_open=lambda pair: pair not in closed)
        return [self.a.words[card.a].spelling for card in cards]


@pytest.fixture
def lists():
    return Lists()


def test_roots_come_before_derivatives_and_international_words(lists):
    dealt = lists.dealt()
    assert sorted(dealt) == sorted(pair[0] for pair in PAIRS)
    assert {"kirja", "kala", "nimi"} == set(dealt[:3])
    assert lists.ranking[0].routine is Routine.LOAN


def test_a_confirmed_root_makes_its_family_wait(lists):
    lists.ranking = lists.ranking.only(np.array([2, 7]))
    assert lists.dealt() == ["kirjasto", "nimi"]
    assert lists.dealt(confirmed=["kirja"]) == ["nimi", "kirjasto"]


def test_a_rejection_carries_over_to_derivatives_but_not_to_the_root(lists):
    assert "tuotanto" not in lists.dealt(rejected=["tuote"])
    assert "kalastaja" not in lists.dealt(rejected=["kala"])
    assert "tuote" in lists.dealt(rejected=["tuotanto"])


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ("tuotekehitys", "buvttaovdáneapmi", True),
        ("maitotuote", "mielkebuvtta", True),
        ("tuote", "buvttadus", False),
        ("tuotanto", "ráhkadeapmi", False),
        ("ʹ", "1", False),
    ],
)
def test_both_words_must_be_built_on_the_pair(x, y, expected):
    base, pair = ([Word(0, "", s, s) for s in two] for two in (("tuote", "buvtta"), (x, y)))
    assert Bases([base]).underlie(*pair) is expected


def test_of_two_equal_cards_the_one_with_unconfirmed_correspondences_comes_first(lists):
    deck = make_deck(
        lists.ranking.only(np.arange(4, 8)), lists.a, lists.b, Order.ROOTS, ranker=None
    )
    sounds = np.array([[1], [1], [2], [2]])
    deck = replace(deck, priority=np.zeros(4), correspondences=sounds, support=np.ones((4, 1)))
    for confirmed, expected in ((0, 2), (3, 0)):
        decided = DecidedPairs([deck.words[confirmed]])
        assert next(from_deck(deck, decided, is_open=lambda _: True)) == deck.pairs[expected]


def test_the_queue_of_different_meanings(lists):
    assert lists.dealt(Order.DRIFTED) == ["kaima"]


def test_the_queue_of_inherited_words_is_empty_until_loans_can_be_told(lists):
    assert lists.dealt(Order.INHERITED) == []
    loan = np.float32([0.9] * 6 + [0.1, 0.1, np.nan])
    lists.ranking = replace(lists.ranking, loan=loan)
    assert set(lists.dealt(Order.INHERITED)) == {"kala", "nimi"}


def test_pairs_that_rose_leave_out_decided_and_routine_ones(lists):
    before = replace(lists.ranking, probability=np.float32([0, 0.98, 0.97, 0.5, 0.1, *[1] * 4]))
    rose = risen(before, lists.ranking, count=3, ignored=[(4, 104)])
    assert rose == [(3, 103, 0.5, pytest.approx(0.97))]


@pytest.fixture
def trained(store):
    load_starter_if_empty(store)
    train_now(store, SAMI)
    return store


def first(store, count, order=Order.ROOTS):
    return [(card.a, card.b) for card in islice(queued(store, "sme", "sms", order), count)]


def confirm(store, pairs):
    decisions.record(store, [Decision(*pair, Verdict.COGNATE, "A") for pair in pairs])


def test_a_pair_that_a_set_implies_is_not_dealt(trained):
    ((north, skolt),), third = first(trained, 1), words.words(trained, "smn")[0].id
    confirm(trained, [(north, third), (third, skolt)])
    for order in (Order.ROOTS, Order.LIKELY):
        assert (north, skolt) not in first(trained, 500, order)


def test_the_queue_goes_on_past_its_first_deck(trained, monkeypatch):
    monkeypatch.setattr("core.review.deck._DECK_SIZE", 20)
    assert len(set(first(trained, 70))) == 70


def test_ten_decisions_start_a_run_that_says_what_it_learned(trained):
    assert last_lesson(trained, "sme", "sms") is None
    confirm(trained, pairs := first(trained, 40))
    fine_tune_if_due(trained, SAMI)
    assert SAMI.latest(trained).state is State.QUEUED
    train_now(trained, SAMI)
    lesson = last_lesson(trained, "sms", "sme")
    assert lesson.laws
    assert lesson.rose or lesson.fell
    assert all(m.after > m.before for m in lesson.rose)
    assert all(m.after < m.before for m in lesson.fell)
    for moved in (*lesson.rose, *lesson.fell):
        assert moved.a.language == "sms"
        assert pair_of(moved.a.id, moved.b.id) not in {pair_of(*pair) for pair in pairs}


def test_the_command_prints_what_review_would_deal(store, kinword, tmp_path):
    load_starter_if_empty(store)
    header, *rows = (x.split("\t") for x in kinword("queue", "sms", "sme").out.splitlines())
    assert header[:3] == ["word_a", "word_b", "probability"]
    ids = [(int(row[header.index("id_b")]), int(row[header.index("id_a")])) for row in rows]
    assert ids == first(store, 100)
    (tmp_path / "list.txt").write_text("kueʹll\nzzz\n", encoding="utf-8")
    for order in ("roots", "likely"):
        done = kinword("queue", "sms", "sme", "--words", tmp_path / "list.txt", "--order", order)
        rows = [line.split("\t") for line in done.out.splitlines()[1:]]
        assert {row[0] for row in rows} == {"kueʹll"}
        assert rows[0][1] == "guolli"
        assert "zzz" in done.err
    assert "Choose: roots" in kinword("queue", "sms", "sme", "--order", "x", status=1).err
