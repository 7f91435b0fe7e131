"""What the workbench takes from a ranking."""

import csv

import numpy as np
import pytest

from core.cognates.ranking import Ranking
from db import runs
from db.review import card_leases
from db.runs import Outcome
from kinword.cognates.ranking import RANKING_FILE, RankingJob
from kinword.etymology.etymons import etymons
from kinword.etymology.suggestions import missing_members
from kinword.review.reviewing import undecided
from tests.support.workbench import Workbench

RANKED = [
    ("fin kala", "sme guolli", 0.9),
    ("fin kieli", "sme giella", 0.8),
    ("fin kala", "sme giella", 0.6),
    ("fin käsi", "sme giehta", 0.3),
]


@pytest.fixture
def bench(store):
    bench, job = Workbench(store).load(), RankingJob.of("fin", "sme")
    a, b, probability = zip(*((bench.id(a), bench.id(b), p) for a, b, p in RANKED), strict=True)
    routine, loan = np.zeros(4, np.int8), np.full(4, np.nan, np.float32)
    ranking = Ranking(np.int32(a), np.int32(b), np.float32(probability), routine, loan)
    run = runs.start(store, runs.enqueue(store, job.kind, job.subject).id)
    store.run_folder(run.id).mkdir(parents=True)
    ranking.save(store.run_folder(run.id) / RANKING_FILE)
    runs.complete(store, run.id, Outcome(), [RANKING_FILE])
    return bench


def test_candidates_are_exported_with_their_rank_and_verdict(bench, kinword, tmp_path):
    bench.decide("sme giella", "fin kala", "unrelated")
    kinword("export", "candidates", path := tmp_path / "out.tsv")
    rows = csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t")
    assert [
        (r["word_a"], r["word_b"], r["rank"], r["probability"], r["verdict"]) for r in rows
    ] == [
        ("kala", "guolli", "1", "0.9", ""),
        ("kieli", "giella", "1", "0.8", ""),
        ("kala", "giella", "2", "0.6", "unrelated"),
    ]


def test_the_table_leaves_out_what_is_decided_or_on_a_colleagues_screen(bench, store):
    bench.decide("sme guolli", "fin kala", "unrelated")
    card_leases.acquire(store, "Biret", [bench.pair("fin kieli", "sme giella")])
    found = undecided(store, "sme", "fin", "Aili", limit=1)
    assert [(c.a, c.b) for c in found] == [(bench.id("sme giella"), bench.id("fin kala"))]


def test_a_set_is_offered_the_languages_that_it_lacks(bench, store):
    def suggested():
        index = etymons(store)
        return [link.b for link in missing_members(store, index.by_number[1], index)]

    bench.decide("sme giella", "sms ǩiõll")
    assert suggested() == [bench.id("fin kieli"), bench.id("fin kala")]
    bench.decide("sms ǩiõll", "fin kala", "unrelated")
    assert suggested() == [bench.id("fin kieli")]
