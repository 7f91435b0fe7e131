"""What an export may replace, and which words it may hold."""

import csv

import pytest

from db.lexicon import words
from kinword.forms.accepting import accept
from kinword.lexicon.starter import load_starter_if_empty
from tests.support import price_tables
from tests.support.workbench import Workbench

GIELLA = '<r xml:lang="smj"><e><lg><l>guolle</l></lg></e></r>'
CONCEPTS = "ID\tDOCULECT\tCONCEPT\tFORM\n1\tvep\tfish\tkala\n2\tliv\tfish\tkalā\n"


@pytest.mark.parametrize(
    "command",
    [
        "export tsv out.tsv",
        "export xlsx out.xlsx",
        "export edictor out.tsv",
        "export nexus out.nex",
        "export cldf out.zip",
        "export giella out.zip",
        "report prices.tsv --all out.zip",
        "backup out.zip",
    ],
)
def test_a_command_replaces_only_its_own_output(store, kinword, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    bench = Workbench(store)
    bench.add("list.tsv", CONCEPTS)
    bench.add("N_smj2x.xml", GIELLA)
    (tmp_path / "prices.tsv").write_text(price_tables.prices())
    arguments = command.split()
    for _ in range(2):
        kinword(*arguments)
    kinword(*(["export", "cldf"] if arguments[0] == "backup" else ["backup"]), "other.zip")
    path = tmp_path / arguments[-1]
    for other in (CONCEPTS.encode(), (tmp_path / "other.zip").read_bytes(), b"SQLite format 3\0"):
        path.write_bytes(other)
        assert "left alone" in kinword(*arguments, status=1).err
        assert path.read_bytes() == other


@pytest.fixture
def bench(store):
    """Real Finnish and Lule Sami beside the starter list, of which one word is confirmed."""
    load_starter_if_empty(store)
    bench = Workbench(store)
    bench.add("mine.tsv", "word\tgloss\tpos\nkala\tfish\tnoun\n", "fin")
    bench.add("N_smj2x.xml", GIELLA)
    bench.decide("smj guolle", "fin kala")
    bench.decide("smj guolle", "sme guolli")
    return bench


def rows(path, delimiter):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return list(csv.DictReader(lines, delimiter=delimiter))


def test_only_confirmed_starter_words_are_exported_and_they_are_marked(bench, kinword, tmp_path):
    for kind in ("cldf", "edictor", "nexus", "tsv"):
        kinword("export", kind, tmp_path / kind)
    expected = {"guolle": "", "kala": "", "guolli": "starter"}
    assert {r["Form"]: r["Origin"] for r in rows(tmp_path / "cldf" / "forms.csv", ",")} == expected
    assert {r["FORM"]: r["ORIGIN"] for r in rows(tmp_path / "edictor", "\t")} == expected
    decided = rows(tmp_path / "tsv", "\t")
    assert {r[f"word_{s}"]: r[f"origin_{s}"] for r in decided for s in "ab"} == expected
    nexus = (tmp_path / "nexus").read_text(encoding="utf-8")
    assert "NCHAR=1;" in nexus
    assert "in no dictionary: sme guolli (starter list)" in nexus


def test_a_prediction_is_exported_only_once_it_is_decided_and_is_marked(bench, kinword, tmp_path):
    (source,) = words.words(bench.store, "smj")
    accept(bench.store, "fin", [("kuolle", source), ("kolle", source)])
    bench.decide("smj guolle", "fin kuolle")
    kinword("export", "cldf", tmp_path / "cldf")
    origins = {r["Form"]: r["Origin"] for r in rows(tmp_path / "cldf" / "forms.csv", ",")}
    assert (origins["kuolle"], "kolle" in origins) == ("predicted", False)
    kinword("export", "giella", path := tmp_path / "out.xml")
    assert 'model-made (predicted)">kuolle<' in path.read_text(encoding="utf-8")


def test_an_own_word_that_the_starter_list_has_too_is_credited_to_its_dictionary(
    bench, kinword, tmp_path
):
    kinword("export", "giella", path := tmp_path / "out.xml")
    written = path.read_text(encoding="utf-8")
    assert 'word from mine.tsv">kala<' in written
    assert 'model-made (starter list)">guolli<' in written


def test_undecided_starter_words_are_no_candidates(bench, kinword, tmp_path):
    kinword("train", "sme", "sms")
    assert "left out" in kinword("export", "candidates", path := tmp_path / "out.tsv").err
    assert rows(path, "\t") == []
    for name in ("out.tsv", "out.xlsx", "out.xlsx"):
        kinword("export", "candidates", tmp_path / name)
