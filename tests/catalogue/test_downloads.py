"""Downloads from a loopback server that misbehaves."""

import hashlib

import pytest

from core.io import downloads
from kinword import catalogue
from kinword.home import data_folder
from tests.support.file_server import file_server

WORDS = b"word\tgloss\n" + b"kala\tfish\n" * 20_000


@pytest.fixture
def server(monkeypatch):
    file = catalogue.Download(
        "a/b", "c", "list/words.tsv", "words.tsv", hashlib.sha256(WORDS).hexdigest(), len(WORDS)
    )
    listed = catalogue.DataSet("list", "dictionary", "A list", "CC0", "Us", (file,), ("fin",))
    monkeypatch.setitem(catalogue._all(), "list", listed)
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 0.5)
    with file_server({"words.tsv": WORDS}) as server:
        monkeypatch.setenv("KINWORD_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def kept():
    return [path for path in data_folder().rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("refuse", "503"),
        ("corrupt", "checksum"),
        ("cut", "Check the connection"),
        ("hang", "Check the connection"),
        ("silent", "Check the connection"),
    ],
)
def test_a_failed_download_keeps_nothing_and_can_be_repeated(server, kinword, fault, message):
    server.fault = fault
    assert message in kinword("fetch", "list", status=1).err
    assert not kept()
    server.fault = None
    kinword("fetch", "list")
    assert [path.read_bytes() for path in kept()] == [WORDS]


def test_a_download_can_be_cancelled_within_a_file(server):
    server.fault = "hang"
    steps = catalogue.download("list")
    assert next(step for step in steps if step.fraction).fraction < 1
    steps.close()
    assert not kept()


def test_a_sign_in_page_is_not_taken_for_a_corpus(server, kinword):
    assert all(f.sha256 or f.git_blob for listed in catalogue.data_sets() for f in listed.files)
    server.files["statfi_en.txt"] = b"<html><form>Sign in</form></html>"
    assert "checksum" in kinword("fetch", "statfi", status=1).err
    assert not kept()


def test_a_file_is_known_by_its_id_in_git(tmp_path):
    (path := tmp_path / "hello").write_bytes(b"hello\n")
    file = catalogue.Download("", "", "", "", git_blob="ce013625030ba8dba906f756967f9e9ca394464a")
    assert file.is_in(path)
