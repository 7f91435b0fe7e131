"""A journalist's way from a table through edits and fine-tuning to an export, in a real browser."""

import re
import zipfile

import docx
from playwright.sync_api import expect

from core.news.brief import Brief
from core.news.planners.pool import Angle
from kinword.news.fine_tuning import PlannerJob
from kinword.news.reports import outline_of
from kinword.tables.editions import list_tables, load_version
from tests.support import news_desk
from tests.support.cognate_loop import settle
from tests.support.price_tables import AREAS, prices
from tests.support.scenario import uploaders

HEADLINE, LEAD = "Prices <b>bite</b> in Sweden", "Swedish inflation reached 66.7% in December."


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def saved(page):
    expect(page.get_by_text("All edits are saved")).to_be_visible()
    settle(page)


def type_over(page, line, text):
    line.press("Enter")
    page.locator("[contenteditable=plaintext-only]").fill(text)


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path()


def test_a_table_is_edited_learned_from_and_exported(app, page, store, tmp_path, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    file = tmp_path / "prices.tsv"
    file.write_text(prices())
    page.goto(app.start().url("tables"))
    uploaders(page, "CSV, TSV").set_input_files(file)
    page.get_by_role("button", name="Keep this table").click()
    expect(page.get_by_text(re.compile("^Kept .*[.]$"))).to_be_visible()
    page.get_by_role("link", name="Next: Compare").click()
    expect(page.locator("article")).to_have_count(2)

    # Three earlier drafts teach the neural planner. The run is done here, since the worker yields.
    version_id = list_tables(store)[0].version_id
    for area in ("NL", "DK", "EE"):
        outline = outline_of(load_version(store, version_id), Brief(area))
        news_desk.draft(store, version_id, outline, without=Angle.ABROAD)
    PlannerJob().run_now(store)
    page.goto(app.url("compare?focus=FI"))
    expect(page.get_by_text("Gives comparisons with other areas less often")).to_be_visible()
    expect(page.locator("article").nth(1)).to_contain_text("Sweden")
    expect(page.locator("article").first).not_to_contain_text("Sweden")
    page.get_by_role("link", name="Runs").click()
    expect(page.get_by_text("Learned from 3 stories").first).to_be_visible()

    page.goto(app.url("compare?focus=SE&planners=Heuristic&planners=Trivial"))
    expect(page.locator("article h3").first).to_contain_text("Sweden")
    settle(page)
    button(page, "Export").first.click()
    page.get_by_role("button", name="Write all").click()
    with zipfile.ZipFile(downloaded(page, "Download all areas")) as archive:
        assert len(archive.namelist()) == 4 * len(AREAS) + 1
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page).not_to_have_url(re.compile("export="))
    settle(page)

    # The first edit makes a draft. A double click drops one sentence.
    draft, sentences = page.locator(".draft"), page.locator("article").first.locator(".sentence")
    count, last = sentences.count(), sentences.last.inner_text()
    sentences.last.click()
    button(page, "Drop").dblclick()
    saved(page)
    expect(sentences).to_have_count(count - 1)
    page.keyboard.press("Control+z")
    expect(sentences.last).to_have_text(last)
    saved(page)
    page.get_by_role("button", name=re.compile(r"Take paragraph \d into draft")).first.click()
    saved(page)
    button(page, "Add facts").click()
    page.locator(".pool input:not(:checked)").last.click()
    button(page, "Add facts").click()
    saved(page)

    # A stale tab is told, and keeps what was typed, also over a reload.
    stale = page.context.new_page()
    stale.goto(page.url)
    saved(stale)
    type_over(stale, stale.locator(".draft h3 .line"), HEADLINE)
    type_over(page, sentences.first, LEAD)
    page.keyboard.press("Enter")
    expect(draft.locator("mark")).to_have_text("66.7")
    stale.keyboard.press("Enter")
    expect(stale.locator(".unsaved")).to_contain_text("changed in another tab")
    stale.reload()
    button(stale, "Put it in").click()
    saved(stale)
    stale.close()

    page.get_by_role("tab", name="Drafts").click()
    expect(page.get_by_role("button", name="Remove the draft")).to_be_visible()
    expect(draft.locator("h3")).to_have_text(HEADLINE)
    settle(page)
    sentences.first.press("e")
    expect(page.get_by_role("dialog").locator(".js-plotly-plot")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(page).not_to_have_url(re.compile("sentence="))
    settle(page)
    button(draft, "Export").click()
    page.get_by_text("DOCX").click()
    expect(page.locator(".st-key-report_docx")).to_be_visible()
    settle(page)
    document = docx.Document(str(downloaded(page, "Download the report")))
    headline, lead, *rest = (paragraph.text for paragraph in document.paragraphs)
    assert (headline, lead[: len(LEAD)]) == (HEADLINE, LEAD)
    assert any("Its cells do not give 66.7" in paragraph for paragraph in rest)
    assert "Traceback" not in app.log.read_text()
