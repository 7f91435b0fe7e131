"""A journalist's way from a table to an exported report, in a real browser."""

import re
import zipfile

from playwright.sync_api import expect

from tests.support.price_tables import AREAS, prices
from tests.support.scenario import uploaders


def button(page, name):
    return page.get_by_role("button", name=name)


def test_upload_compare_trace_rate_and_export(app, page, tmp_path, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    file = tmp_path / "prices.tsv"
    file.write_text(prices())
    app.start()

    page.goto(app.url("tables"))
    uploaders(page).first.set_input_files(file)
    button(page, "Keep this table").click()
    expect(page.get_by_text(re.compile("^Kept .*[.]$"))).to_be_visible()
    page.get_by_role("link", name="Compare plans").click()

    # Without an encoder there are two plans, and the third column says why.
    expect(page.locator("article")).to_have_count(2)
    expect(page.get_by_text("There is no neural plan")).to_be_visible()
    page.get_by_role("combobox", name="Focus").fill("Sweden")
    page.get_by_role("option", name="Sweden").click()
    heuristic = page.locator("article").nth(1)
    expect(heuristic.locator("h3")).to_contain_text("Sweden")
    expect(heuristic.locator(".differs").first).to_be_visible()

    last = heuristic.locator(".sentence").last
    dropped = last.inner_text()
    last.click()
    evidence = page.get_by_role("dialog")
    expect(evidence.get_by_text("as published")).to_be_visible()
    expect(evidence.locator(".js-plotly-plot")).to_be_visible()
    evidence.get_by_role("tab", name="Why it was chosen").click()
    expect(evidence.get_by_text("Similarity").first).to_be_visible()
    button(evidence, "Drop the figure").first.click()
    expect(page.get_by_text("0 pinned, 1 dropped")).to_be_visible()
    expect(heuristic).not_to_contain_text(dropped)
    headline = heuristic.locator("h3").inner_text()
    page.reload()
    expect(page.get_by_text("0 pinned, 1 dropped")).to_be_visible()
    page.get_by_role("link", name="Bring your own table").click()
    page.get_by_role("link", name="Compare plans").click()
    expect(page.get_by_text("0 pinned, 1 dropped")).to_be_visible()

    button(page, "Export").nth(1).click()
    with page.expect_download() as download:
        button(page, "Download the report").click()
    assert download.value.path().read_text().startswith(f"# {headline}\n")
    button(page, "Write all").click()
    with page.expect_download() as download:
        button(page, "Download all areas").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        assert len(archive.namelist()) == 4 * len(AREAS) + 1
    expect(page.get_by_text(re.compile(r"Headlines to check: \d of 9"))).to_be_visible()
    page.keyboard.press("Escape")

    button(page, "Save draft").nth(1).click()
    expect(page.get_by_text("Saved under Drafts")).to_be_visible()
    page.get_by_role("tab", name="Drafts").click()
    expect(page.get_by_role("heading", name=headline)).to_be_visible()
    expect(page.get_by_text("from the table's latest version")).to_be_visible()

    page.get_by_role("link", name="Rate").click()
    for number in range(3):
        page.get_by_role("radiogroup").nth(number).get_by_text("6").click()
    button(page, "Save and go on").click()
    expect(page.get_by_text(re.compile(r"1 of \d+ reports rated"))).to_be_visible()
