import re

from playwright.sync_api import expect

from db import meanings
from db.lexicon import words
from pages.navigation import STEP_OF
from tests.support.cognate_loop import go_to, headwords, settle
from tests.support.meaning_words import use_encoder
from tests.support.workbench import Workbench


def test_every_page_paints_on_a_first_start(app, page, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    page.goto(app.start().url())
    expect(headwords(page).first).to_be_visible()
    expect(page.get_by_role("link", name="Journalist?")).to_be_visible()
    for title in map(str.capitalize, STEP_OF):
        go_to(page, title)
        settle(page)
        errors = page.get_by_test_id("stAlertContentError").or_(page.get_by_test_id("stException"))
        assert errors.all_inner_texts() == [], title
    assert "Traceback" not in app.log.read_text()


def test_links_open_what_they_name(store, app, page):
    bench = Workbench(store).load(["sme", "fin"])
    pair = words.words_by_id(store, bench.pair("sme guolli", "fin kala")).values()
    meanings.judge_translations(store, [(pair, True)], "Aili")
    page.goto(app.start().url("explore"))
    expect(page.get_by_role("heading", name="Explore", level=1)).to_be_visible()
    expect(page.get_by_text("Page not found")).to_have_count(0)

    page.goto(app.url("compare") + "?table=99")
    expect(page.get_by_text("This store has no table 99.")).to_be_visible()
    expect(page.get_by_text("Gapminder")).to_have_count(0)

    page.goto(app.url("export") + "?format=Translations")
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("translations.*tsv")).click()
    assert "guolli" in download.value.path().read_text(encoding="utf-8")


def test_a_search_on_one_page_does_not_filter_another(store, app, page, monkeypatch):
    use_encoder(monkeypatch)
    Workbench(store).load(["sme", "fin"]).decide("sme guolli", "fin kala")
    page.goto(app.start().url("meanings"))
    page.get_by_label("Word or description").fill("boat")
    page.get_by_label("Word or description").press("Enter")
    page.wait_for_url(re.compile("q=boat"))
    settle(page)
    go_to(page, "Etymons")
    expect(page.get_by_text("1 of 1 etymons")).to_be_visible()

    page.goto(app.url("explore?verdict=unsure"))
    expect(page.get_by_role("combobox", name="Verdict")).to_be_visible()
    go_to(page, "Team")
    page.get_by_role("tab", name="History").click()
    expect(page.locator("td", has_text="guolli")).to_be_attached()
