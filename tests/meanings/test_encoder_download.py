"""Downloading an encoder from a loopback hub that also refuses, corrupts and hangs."""

import hashlib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from huggingface_hub import constants

from core.io import downloads
from core.progress import finish
from core.text.encoders import MEANING_ENCODER
from db import runs
from kinword.encoders import EncoderJob
from kinword.jobs import State
from kinword.meanings.building import SpaceJob, refresh_space
from tests.support.file_server import file_server
from tests.support.meaning_words import load_sami

FILES = {"config.json": b"{}", "tokenizer.json": b"[]", "model.safetensors": b"w" * 4_000_000}
JOB = EncoderJob("meanings")


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.delenv("KINWORD_ENCODER")
    for name, data in FILES.items():
        monkeypatch.setitem(MEANING_ENCODER.checksums, name, hashlib.sha256(data).hexdigest())
    with file_server(FILES) as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        yield server


def kept(tmp_path):
    return [path.name for path in tmp_path.glob("hub/**/*") if path.is_file()]


def test_each_file_is_asked_for_once_at_the_pinned_commit_and_nothing_else(server):
    steps = []
    for _ in range(2):
        assert finish(MEANING_ENCODER.download(), steps.append) == MEANING_ENCODER.folder()
    prefix = f"/{MEANING_ENCODER.default}/resolve/{MEANING_ENCODER.revision}/"
    assert server.paths == [prefix + name for name in FILES]
    assert "Downloading model.safetensors: 2.0 of 4.0 MB" in [step.message for step in steps]


def test_the_workers_own_work_downloads_nothing(server, store):
    load_sami(store)
    refresh_space(store)
    assert (SpaceJob().queue_if_stale(store), server.paths) == (None, [])


@pytest.mark.parametrize("fault", ["refuse", "corrupt", "cut", "hang", "silent"])
def test_a_failed_download_keeps_nothing_and_can_be_done_again(
    fault, server, store, kinword, tmp_path, monkeypatch
):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.3)
    server.fault = fault
    said = kinword("meanings", "build", status=1).err
    assert "(480 MB) from Hugging Face" in said
    assert ("its checksum" if fault == "corrupt" else "could not be downloaded") in said
    assert (kept(tmp_path), len(server.paths)) == ([], 1)
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 30)
    server.fault = None
    JOB.run_now(store)
    assert MEANING_ENCODER.identity() == MEANING_ENCODER.pinned


def test_a_cancelled_download_leaves_no_part_and_is_not_started_again(server, store, tmp_path):
    server.fault, run = "hang", JOB.queue_if_stale(store)
    with ThreadPoolExecutor() as pool:
        pool.submit(JOB.execute, store, run.id)
        while not server.paths:
            time.sleep(0.01)
        runs.cancel(store, run.id)
        time.sleep(0.5)  # A run looks for its cancellation only so often.
        server.released.set()
    assert (JOB.queue_if_stale(store).state, kept(tmp_path)) == (State.CANCELLED, [])
