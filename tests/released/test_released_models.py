"""`models/0001.zip` has a run of every job that writes files, on two invented languages."""

import json
from pathlib import Path

import pytest

from core.progress import finish
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.comparison import ComparisonJob
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import queue_due_rankings
from kinword.forms.gaps import GapsJob, gaps
from kinword.forms.inflection import InflectionJob, guessed_paradigms
from kinword.forms.knowledge import knowledge
from kinword.jobs import job_of, recent_runs
from kinword.review.cards import cards, explained
from tests.support.invented_forms import MISSING, STEMS, cognate
from tests.support.meaning_words import use_encoder


@pytest.fixture
def store(kinword, home, monkeypatch):
    """No test may need a new run."""
    use_encoder(monkeypatch)
    kinword("restore", Path(__file__).parent / "models" / "0001.zip")
    store = Store.open(home)
    before = recent_runs(store, 100)
    yield store
    assert recent_runs(store, 100) == before


@pytest.fixture
def asked(tmp_path):
    (tmp_path / "words.txt").write_text(STEMS[0], encoding="utf-8")
    return "sme", "sms", "--words", tmp_path / "words.txt", "--top", 1


def test_every_run_is_listed_with_its_figures(store):
    for run in recent_runs(store, 100):
        job = job_of(run)
        assert job.title
        assert bool(job.get(store, run.id).metrics) == bool(run.metrics)


@pytest.mark.parametrize("model", ["svm", "ldsim", "scnn", "scnn-xsym"])
def test_cognate_models_rank(store, kinword, asked, model):
    [row] = kinword("rank", *asked, "--model", model).rows
    assert float(row["probability"]) > 0


@pytest.mark.parametrize("by_worker", [True, False])
def test_the_ranker_is_trained_again_unasked(kinword, home, monkeypatch, asked, by_worker):
    use_encoder(monkeypatch)
    kinword("restore", Path(__file__).parent / "models" / "0001.zip")
    store, job = Store.open(home), RankingJob.of("sme", "sms")
    old, labels = job.active(store), decisions.labels(store)
    if by_worker:
        queue_due_rankings(store)
        ranking = ranking_in_use(store, "sme", "sms")
        assert explained(store, cards(store, [ranking[0]]), "default")[0].probability > 0
        assert job.execute(store, job.latest(store).id)
    assert kinword("rank", *asked).rows[0]["word_b"] == cognate(STEMS[0])
    assert job.is_outdated(old)
    assert not job.is_outdated(job.active(store))
    assert decisions.labels(store) == labels


def test_the_comparison_of_models_opens(store):
    job = ComparisonJob("sme sms")
    assert list(job.result(store, job.active(store)).curves) == ["ldsim", "svm"]


def test_the_meaning_space_is_in_use(store, kinword, asked):
    assert kinword("similar", *asked).rows[0]["word_b"] == cognate(STEMS[0])


def test_form_models_predict(store, kinword, asked):
    assert kinword("project", *asked).rows[0]["form"] == cognate(STEMS[0])
    found = gaps(store, GapsJob("sme", "sms").active(store))
    assert cognate(MISSING) in [gap.form for gap in found]
    run = InflectionJob("sme").active(store)
    assert not InflectionJob("sme").is_stale(store, run)
    cells = finish(guessed_paradigms(store, run, knowledge(store, "sme"), ["tola"]))
    assert {cell.line.form[:2] for cell in cells} == {"to"}


def test_the_ordering_model_orders(store, kinword, tmp_path):
    sentences = ["Turning to food, the index stood at 9.", "Food rose by 3% in the year."]
    (tmp_path / "lists.jsonl").write_text(json.dumps(sentences[::-1]))
    result = kinword("order", tmp_path / "lists.jsonl", "--model", "scnn-12")
    assert json.loads(result.out) == sentences
