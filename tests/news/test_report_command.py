"""`kinword report`, and the files that it writes."""

import io
import json
import subprocess
import sys
import zipfile
from base64 import b64decode

import docx
import pytest
from lxml import etree, html

from kinword import APP_FOLDER
from tests.support.price_tables import AREAS, prices


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "prices.tsv"
    path.write_text(prices())
    return path


def test_json_cells_are_as_the_table_command_prints_them(kinword, file):
    printed = {
        (row["area"], row["period"], row["series"]): row["value"]
        for row in kinword("table", file).rows
    }
    report = json.loads(kinword("report", file, "--focus", "finland", "--format", "JSON").out)
    cells = [cell for each in report["paragraphs"] for s in each for cell in s["cells"]]
    assert "Finland" in report["headline"]
    assert cells
    assert all(float(printed[c["area"], c["period"], c["series"]]) == c["value"] for c in cells)


def test_options_choose_the_period_theme_and_planner(kinword, file):
    options = "--focus", "EL", "--period", "2023M05", "--theme", "health", "--planner", "TRIVIAL"
    headline, paragraph, footer = kinword("report", file, *options).out.split("\n\n")
    assert headline.startswith("Health prices in Greece")
    assert "May 2023" in paragraph
    assert "Source: Eurostat" in footer


def test_without_a_focus_the_command_says_which_area_it_took(kinword, file):
    assert "Reporting on the EU" in kinword("report", file).err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--focus", "Atlantis"], "Atlantis"),
        (["--period", "1990-01"], "runs from 2020-01 to 2024-12"),
        (["--theme", "Cheese"], "no theme Cheese"),
        (["--planner", "neural", "--model", "nonesuch"], "nonesuch"),
    ],
)
def test_a_mistake_gets_one_message(kinword, file, options, message):
    assert message in kinword("report", file, *options, status=1).err


def test_the_default_report_does_not_import_torch(file):
    script = (
        "import atexit, sys; from kinword.cli import main; "
        "atexit.register(lambda: print('torch' in sys.modules)); main(sys.argv[1:])"
    )
    run = [sys.executable, "-c", script, "report", str(file)]
    out = subprocess.run(run, cwd=APP_FOLDER, capture_output=True, check=True, text=True).stdout
    assert "Source:" in out
    assert out.endswith("False\n")


def test_all_areas_go_into_one_zip_with_charts_and_data(kinword, file, tmp_path):
    kinword("report", file, "--all", tmp_path / "all.zip", "--format", "markdown")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert len(archive.namelist()) == 4 * len(AREAS) + 1
        assert "in the United Kingdom" in archive.read("UK-2024-10/report.md").decode()
        assert etree.fromstring(archive.read("FI-2024-12/chart.svg")).findall("{*}polyline")
        rows = archive.read("FI-2024-12/chart.csv").decode("utf-8-sig").splitlines()
    assert rows[0].startswith("period,Finland")
    assert rows[-1].startswith("2024-12,")


def test_names_stay_text_in_every_format(kinword, tmp_path):
    file, town = tmp_path / "towns.csv", "=<b>*Ek*</b> {x}"
    file.write_text(f"town,year,population\n{town},2023,5000\n../Oulu,2023,7000\n")
    options = "report", file, "--focus", town, "--format"
    page = html.fromstring(kinword(*options, "html").out)
    assert town in page.findtext(".//h1")
    assert not page.findall(".//b")
    assert r"=\<b\>\*Ek\*\</b\> {x}" in kinword(*options, "markdown").out
    kinword(*options, "text", "--all", tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        folders = {name.split("/")[0] for name in archive.namelist()}
        assert folders == {"b-Ek-b-x-2023", "Oulu-2023", "headlines.csv"}
        assert f"'{town}" in archive.read("headlines.csv").decode()
        assert f"'{town}" in archive.read("b-Ek-b-x-2023/cells.csv").decode()


@pytest.fixture
def odd_town(tmp_path):
    file, town = tmp_path / "towns.csv", "<b>Ä&amp;</b> {x}"
    file.write_text(f"town,year,population\n{town},2022,4000\n{town},2023,5000\nOulu,2023,7000\n")
    return file, town


def test_a_word_document_has_the_text_the_chart_and_the_notes(kinword, odd_town, tmp_path):
    file, town = odd_town
    text = kinword("report", file, "--focus", town).out
    kinword("report", file, "--format", "docx", "--all", tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        document = docx.Document(io.BytesIO(archive.read("b-Ä-amp-b-x-2023/report.docx")))
    assert town in document.paragraphs[0].text
    assert [p.text for p in document.paragraphs if p.text] == list(filter(None, text.split("\n")))
    assert len(document.inline_shapes) == 1


def test_a_ninjs_item_has_the_text_the_chart_and_the_notes(kinword, odd_town):
    file, town = odd_town
    item = json.loads(kinword("report", file, "--focus", town, "--format", "ninjs").out)
    plain, markup = (body["value"] for body in item["bodies"])
    assert town in item["headlines"][0]["value"]
    assert [p.text for p in html.fragments_fromstring(markup)] == plain.split("\n\n")
    assert plain.endswith(item["edNote"])
    svg = b64decode(item["associations"][0]["renditions"][0]["href"].partition(",")[2])
    assert town in etree.fromstring(svg).itertext()
