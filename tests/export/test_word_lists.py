"""Each export is read by the program that it is for."""

import csv
import json
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from commonnexus import Nexus
from pycldf import Dataset

from core.io.files import File
from core.lexicon.editions import Target
from kinword.lexicon.importing import import_files
from tests.support.whole_etymon import NOTE, save_fish
from tests.support.workbench import Workbench

CONCEPTS = """ID	DOCULECT	CONCEPT	FORM
1	est	fish	kala
2	vep	fish	kala
3	liv	fish	kalā
4	est	tree (large)	puu
5	vep	tree (large)	pu
"""
READ_WITH_LINGPY = """
import json, sys, lingpy
lingpy.Alignments(sys.argv[1], ref="cogid").align()
rows = lingpy.Wordlist(sys.argv[1]).iter_rows(*"form cogid borid concept tokens alignment".split())
print(json.dumps(list(rows)))
"""


@pytest.fixture
def bench(store):
    bench = Workbench(store).load(["sme", "fin"])
    skolt = File("skolt.tsv", "word\tgloss\nkue´ll\tfish\nmoʹnn leäm\t\n".encode())
    import_files(store, [skolt], "sms", Target(credit="The {Skolt} [team's] list", licence="CC0"))
    bench.decide("sme guolli", "fin kala", proto_form="*kala")
    bench.decide("sme guolli", "sms kue´ll")
    bench.decide("sme -laš", "fin sää", note="=1+1")
    bench.decide("sms moʹnn leäm", "fin saa")
    bench.decide("sme jiekŋamearra", "fin jää")
    bench.decide("sme jiekŋamearra", "fin meri")
    bench.decide("sme girji", "fin kirja", "loan", borrower=bench.id("sme girji"))
    bench.decide("sme mearra", "fin meri", "loan", donor="Baltic")
    bench.decide("sme giehta", "fin NA", "unrelated")
    return bench


def test_cldf_validates_and_keeps_loans_apart(bench, kinword, tmp_path):
    kinword("export", "cldf", tmp_path / "cldf")
    metadata = tmp_path / "cldf" / "Wordlist-metadata.json"
    validation = subprocess.run(
        [sys.executable, "-m", "pycldf", "validate", metadata], capture_output=True, text=True
    )
    assert (validation.returncode, validation.stderr) == (0, "")
    dataset = Dataset.from_metadata(metadata)
    forms = {row["ID"]: row["Form"] for row in dataset["FormTable"]}
    assert {"sää", "saa", "-laš", "kue´ll"} <= set(forms.values())
    cognates = [(forms[r["Form_ID"]], r["Alignment"]) for r in dataset["CognateTable"]]
    assert len({len(alignment) for _, alignment in cognates[:3]}) == 1
    assert "=1+1" in {row["Name"] for row in dataset["ParameterTable"]}
    for table in metadata.parent.glob("*.csv"):
        cells = [cell for row in csv.reader(table.read_text("utf-8").splitlines()) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert "girji" not in dict(cognates)
    loans = [
        (forms[r["Target_Form_ID"]], forms.get(r["Source_Form_ID"]), r["Donor"])
        for r in dataset["BorrowingTable"]
    ]
    assert set(loans) == {
        ("girji", "kirja", None),
        ("mearra", None, None),
        ("meri", None, None),
        ("meri", None, "Baltic"),
        ("jiekŋamearra", None, "Baltic"),
    }
    assert [source["license"] for source in dataset.sources if "license" in source] == ["CC0"]


def test_cldf_replaces_its_own_export_but_no_other_data_set(bench, kinword, tmp_path):
    for _ in range(2):
        kinword("export", "cldf", tmp_path / "cldf")
    (tmp_path / "forms.csv").write_text("mine")
    assert "not part of a CLDF export" in kinword("export", "cldf", tmp_path, status=1).err
    assert (tmp_path / "forms.csv").read_text() == "mine"
    kinword("export", "cldf", tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.read("forms.csv") == (tmp_path / "cldf" / "forms.csv").read_bytes()


def test_lingpy_reads_every_row_of_the_edictor_file(bench, kinword, tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    kinword("export", "edictor", path := tmp_path / "out.tsv")
    # LingPy takes over the root logger, so it gets a process of its own.
    read = json.loads(subprocess.check_output([sys.executable, "-c", READ_WITH_LINGPY, path]))
    assert [row[0] for row in read] == list(range(1, 15))
    rows = {row[1]: row[2:5] for row in read}
    assert rows["guolli"] == rows["kala"] == rows["kue´ll"] == [1, "0", "fish"]
    assert rows["girji"][0] != rows["kirja"][0]
    assert rows["girji"][1] == rows["kirja"][1] != "0"
    assert rows["-laš"][2] == "=1+1"
    for *_, tokens, alignment in read:
        assert [cell for cell in alignment if cell != "-"] == tokens
    assert "# Words from skolt.tsv (The {Skolt}" in path.read_text(encoding="utf-8")


def test_word_lists_carry_the_whole_etymon_as_it_was_aligned_by_hand(store, kinword, tmp_path):
    save_fish(Workbench(store).load())
    for kind in ("cldf", "edictor"):
        kinword("export", kind, tmp_path / kind)
    dataset = Dataset.from_metadata(tmp_path / "cldf" / "Wordlist-metadata.json")
    forms = {row["ID"]: row["Form"] for row in dataset["FormTable"]}
    (fish,) = dataset["CognatesetTable"]
    assert (fish["ID"], fish["Source"], fish["Description"]) == ("12", ["ysa[60]"], NOTE)
    assert dataset.sources["ysa"]["title"] == "Sanasto"
    cognates = {forms[row["Form_ID"]]: row for row in dataset["CognateTable"]}
    doubt = {form: row["Doubt"] for form, row in cognates.items()}
    assert doubt == {"guolli": False, "kala": False, "kue´ll": False, "*kala": True}
    by_hand = zip(cognates["guolli"]["Alignment"], cognates["kala"]["Alignment"], strict=True)
    assert {("uo", "a"), ("i", "-"), ("-", "a")} <= set(by_hand)

    *lines, work = (tmp_path / "edictor").read_text("utf-8").splitlines()
    assert work == "# Lehtiranta 1989 = Lehtiranta, Juhani 1989. Sanasto."
    rows = {row["FORM"]: row for row in csv.DictReader(lines, delimiter="\t") if row["FORM"]}
    assert {form for form, row in rows.items() if row["COGID"] == "12"} == {
        "guolli",
        "kala",
        "kue´ll",
    }
    assert [rows["guolli"][name] for name in ("TOKENS", "PROTO_FORM", "CITATION", "DONOR")] == [
        "g uo ll i",
        "PS *kuolē",
        "Lehtiranta 1989: 60",
        "? Baltic *k ‘carp’ (early)",
    ]
    assert rows["guolli"]["ALIGNMENT"].split() == cognates["guolli"]["Alignment"]
    assert [rows[form]["ROLES"] for form in ("*kala", "-laš", "kirja")] == [
        "12: ? reflex",
        "12: derivative of sme guolli",
        "12: borrowed from sme guolli (late)",
    ]


def test_nexus_marks_a_missing_meaning_as_unknown(bench, kinword, tmp_path):
    path = tmp_path / "out.nex"
    assert "concepts" in kinword("export", "nexus", path, status=1).err
    bench.add("list.tsv", CONCEPTS)
    bench.decide("est kala", "vep kala")
    bench.decide("est kala", "liv kalā", "loan")
    bench.decide("est puu", "vep pu")
    kinword("export", "nexus", path)
    matrix = Nexus.from_file(path).characters.get_matrix()
    assert {taxon: list(row.values()) for taxon, row in matrix.items()} == {
        "Estonian": ["1", "0", "1"],
        "Livonian": ["0", "1", None],
        "Veps": ["1", "0", "1"],
    }
    assert "CHARSET fish = 1-2;\nCHARSET tree_large = 3-3;" in path.read_text()


def test_nexus_has_nothing_that_mrbayes_refuses(bench, kinword, tmp_path):
    bench.add("list.tsv", CONCEPTS.replace("fish", "End"))
    kinword("export", "nexus", path := tmp_path / "out.nex")
    assert "LABELS" not in path.read_text()
    assert "CHARSET End_ = 1-3;" in path.read_text()


def test_a_spreadsheet_has_text_and_no_formulas(bench, kinword, tmp_path):
    kinword("export", "XLSX", path := tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(path)
    cells = {c.value: c.data_type for sheet in book for row in sheet.iter_rows() for c in row}
    assert {cells[text] for text in ("=1+1", "-laš", "*kala", "007", "NA", "unrelated")} == {"s"}
    assert book["Decisions"].max_row == 10
    assert ("skolt.tsv", "The {Skolt} [team's] list", "CC0") in list(book["Sources"].values)


def test_an_empty_store_exports_an_empty_table(kinword, tmp_path):
    kinword("export", "tsv", path := tmp_path / "new" / "out.tsv")
    assert path.read_text().startswith("lang_a\tword_a\tlang_b\tword_b\tverdict\t")
    assert "is a folder" in kinword("export", "tsv", tmp_path, status=1).err
    assert "not been ranked" in kinword("export", "candidates", tmp_path / "c.tsv", status=1).err
