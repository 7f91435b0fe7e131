"""`kinword order` and `kinword learn-order`."""

import json
import random

import pytest

from core.io.files import File
from core.ordering.archive import paragraphs_of, read_archive
from core.progress import finish
from db import runs
from kinword.actions import perform
from kinword.jobs.actions import StartRun
from kinword.ordering import archives
from kinword.ordering.models import OrderingJob, orderer_names
from tests.support.articles import archive_text, paragraph

NEWS = ["Unemployment in Åland fell to 4% in May.", "However, this was still above the average."]


@pytest.fixture
def lists(tmp_path):
    def write(text):
        (tmp_path / "lists.jsonl").write_text(text, encoding="utf-8")
        return tmp_path / "lists.jsonl"

    return write


def test_each_line_is_printed_in_reading_order(kinword, lists):
    result = kinword("order", lists(f"\ufeff{json.dumps(NEWS[::-1])}\r\n\r\n[]\r\n"))
    assert result.out == json.dumps(NEWS, ensure_ascii=False) + "\n[]\n"


@pytest.mark.parametrize("line", ["Prices rose.", '"Prices"', '{"a": "b"}', "[1]", '["\\ud800"]'])
def test_a_faulty_line_is_named_before_anything_is_printed(kinword, lists, line):
    result = kinword("order", lists(f"[]\n{line}"), status=1)
    assert (result.out, "lists.jsonl, line 2 is not a JSON list" in result.err) == ("", True)


def test_one_json_list_of_lists_is_read_too(kinword, lists):
    assert json.loads(kinword("order", lists(json.dumps([NEWS], indent=2))).out) == NEWS


def test_a_list_over_the_limit_is_refused(kinword, lists):
    assert "more than 100" in kinword("order", lists(json.dumps(["A."] * 101)), status=1).err


@pytest.mark.parametrize(("name", "remedy"), [("pointer", "learn-order"), ("x", "linker, scnn")])
def test_a_model_that_is_not_there_gets_a_remedy(kinword, lists, name, remedy):
    assert remedy in kinword("order", lists("[]"), "--model", name, status=1).err


def test_a_folder_without_the_encoder_is_named(kinword, lists, tmp_path, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", str(tmp_path))
    assert "is not a whole copy" in kinword("order", lists("[]"), status=1).err


def test_a_newsroom_trains_a_model_and_uses_it(kinword, store, lists, tmp_path):
    (tmp_path / "archive.txt").write_text(archive_text())
    name = kinword("learn-order", tmp_path / "archive.txt", "--model", "SCNN").out.strip()
    assert orderer_names(store) == ["linker", "scnn", name]
    assert runs.latest(store, "ordering", "scnn").metrics["tau"] > 0.9
    assert not list((store.home / "archives").iterdir())
    sentences = list(paragraph(random.Random(99)))
    asked = lists(json.dumps(sentences[::-1]))
    assert json.loads(kinword("order", asked, "--model", name).out) == sentences


def test_a_small_archive_is_refused(kinword, tmp_path):
    (tmp_path / "archive.txt").write_text(archive_text(articles=2))
    assert "too small" in kinword("learn-order", tmp_path / "archive.txt", status=1).err


def test_a_large_archive_is_sampled(store, monkeypatch):
    monkeypatch.setattr(archives, "MOST_SENTENCES", 100)
    articles, _ = read_archive([File("a.txt", archive_text().encode())])
    settings = archives.settings_for(store, articles, tune_encoder=False)
    kept = finish(archives.articles_for(store, settings))
    assert sum(map(len, paragraphs_of(kept))) == 99


def test_asking_twice_for_the_same_training_gives_one_run(store):
    job, (articles, _) = OrderingJob("scnn"), read_archive([File("a.txt", archive_text().encode())])

    def train():
        return perform(store, StartRun(job, job.settings_for(store, articles, tune_encoder=False)))

    runs.start(store, train().created)
    assert (train().changed, len(job.history(store))) == (False, 1)
