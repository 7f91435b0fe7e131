"""The dictionary's files, as the command writes them."""

import docx
import pytest
from lxml import html

from tests.support.whole_etymon import NOTE, save_fish
from tests.support.workbench import Workbench

ENTRY = (
    "guolli ‘fish’ < PS *kuolē ← ?\u00a0Baltic *k ‘carp’ (early); Skolt kue´ll; Finnish kala, "
    "?\u00a0*kala ‘<b>x</b>’. Derivative: -laš ‘=1+1’. Loan: Finnish kirja ‘book’ ← North guolli "
    f"(late). {NOTE} Source: Lehtiranta 1989: 60. No.\u00a012"
)


@pytest.fixture
def bench(store):
    bench = Workbench(store).load()
    save_fish(bench)
    bench.decide("fin jää", "sms jiõŋŋ", author="Biret")
    bench.decide("sme giehta", "fin käsi", "unrelated", author="Cecilie")
    return bench


def test_html_is_one_file_in_which_users_text_stays_text(bench, kinword, tmp_path):
    said = kinword(
        "export", "html", path := tmp_path / "out.html", "--head", "se", "--title", "<i>"
    )
    assert "without a word in North Sami follow its last letter: 1" in said.err
    page = html.fromstring(path.read_bytes())
    assert page.findtext(".//h1") == page.findtext(".//title") == "<i>"
    assert page.get_element_by_id("e12").text_content() == ENTRY
    assert len(page.xpath("//script")) == 1
    assert page.xpath("//summary/text()") == ["North Sami", "Skolt Sami", "Finnish"]
    assert not page.xpath("//@src")
    assert set(page.xpath("//@href")) <= {f"#{id_}" for id_ in page.xpath("//@id")}
    assert [line.text_content() for line in page.find_class("reference")] == [
        "Lehtiranta 1989 = Lehtiranta, Juhani 1989. Sanasto.",
        *(f"Words from {language}.tsv" for language in ("sme", "fin", "sms")),
        "Cognate judgements by Aili, Biret",
    ]


def test_docx_has_styles_columns_and_running_heads(bench, kinword, tmp_path):
    kinword("export", "docx", path := tmp_path / "out.docx", "--head", "sme", "--title", "A\x01&")
    document = docx.Document(path)
    assert document.paragraphs[0].text == "A &"
    fish, ice = (p for p in document.paragraphs if p.style.name == "Entry")
    assert (fish.text, fish.runs[0].style.name) == (ENTRY, "Headword")
    assert ice.text.startswith("Skolt jiõŋŋ ‘ice’; Finnish jää.")
    assert [p.text for p in document.paragraphs if p.style.name == "Heading 1"] == [
        "G",
        "Skolt Sami, without a word in North Sami",
        *(f"Index: {name}" for name in ("North Sami", "Skolt Sami", "Finnish")),
        "Bibliography",
        "Credits",
    ]
    assert document.element.xpath("//w:cols/@w:num") == ["2", "3", "3", "3", "1"]
    fields = document.sections[1].header.part.element.xpath("//w:instrText/text()")
    assert fields == [" STYLEREF Headword ", " PAGE ", r" STYLEREF Headword \l "]


@pytest.mark.parametrize("kind", ["html", "docx"])
def test_only_an_earlier_dictionary_is_replaced(bench, kinword, tmp_path, kind):
    for _ in range(2):
        kinword("export", kind, path := tmp_path / f"out.{kind}")
    path.write_text("<html>mine</html>")
    assert "left alone" in kinword("export", kind, path, status=1).err
    assert (
        "Choose from: sms, fin, sme" in kinword("export", kind, path, "--head", "et", status=1).err
    )
    assert path.read_text() == "<html>mine</html>"


def test_a_dictionary_whose_judgements_were_taken_is_cited_by_its_name(kinword, tmp_path):
    rows = "ID\tDOCULECT\tCONCEPT\tFORM\tCOGID\n1\tfin\tfish\tkala\t1\n2\tvep\tfish\tkala\t1\n"
    (listed := tmp_path / "list.tsv").write_text(rows)
    kinword("import", listed, "--cognates", "--name", "List", "--credit", "A, B and C: A list")
    kinword("export", "html", path := tmp_path / "out.html")
    page = html.fromstring(path.read_bytes())
    assert page.find_class("source")[0].text == "List"
    assert page.find_class("reference")[0].text_content() == "List = A, B and C: A list."


def test_without_etymons_nothing_is_written(kinword, tmp_path):
    assert "no etymons" in kinword("export", "html", tmp_path / "out.html", status=1).err
    assert not (tmp_path / "out.html").exists()
