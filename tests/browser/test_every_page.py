from playwright.sync_api import expect

from pages.navigation import PAGE_NAMES
from tests.support.cognate_loop import headwords, settle


def test_every_page_paints_on_a_first_start(app, page, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    page.goto(app.start().url())
    expect(headwords(page).first).to_be_visible()
    expect(page.get_by_role("link", name="Journalist?")).to_be_visible()
    for title in map(str.capitalize, PAGE_NAMES):
        page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
        expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
        settle(page)
        errors = page.get_by_test_id("stAlertContentError").or_(page.get_by_test_id("stException"))
        assert errors.all_inner_texts() == [], title
    assert "Traceback" not in app.log.read_text()
