"""Searching by meaning, accepting a translation and judging a text, in a real browser."""

from playwright.sync_api import expect

from tests.support.file_server import file_server
from tests.support.meaning_words import load_sami, use_encoder


def test_search_accept_export_and_judge(store, app, page, monkeypatch):
    use_encoder(monkeypatch)
    load_sami(store)
    app.start()
    page.goto(app.url("meanings?view=Vectors"))
    expect(page.get_by_text("Placed 12 glosses")).to_be_visible()

    page.goto(app.url("meanings?q=dog"))
    expect(page.locator("td", has_text="peenuv")).to_be_attached()
    expect(page.locator("td", has_text="<b>=1+1</b>")).to_be_attached()
    page.get_by_role("tab", name="Map").click()
    expect(page.locator(".js-plotly-plot")).to_contain_text("peenuv (smn)")
    page.get_by_label("Word or description").fill("guollifanas")
    page.get_by_label("Word or description").press("Enter")
    expect(page.get_by_text("guessed from its parts guolli + fanas")).to_be_visible()

    page.goto(app.url("meanings?view=Translations&a=sme&b=smn&only=beana"))
    expect(page.locator("td", has_text="peenuv")).to_be_attached()
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
    page.get_by_role("button", name="Accept 1").click()
    expect(page.get_by_text("1 accepted, 0 dismissed")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the accepted (TSV)").click()
    row = download.value.path().read_text("utf-8").splitlines()[1].split("\t")
    assert (row[1], row[6]) == ("beana", "peenuv")

    page.get_by_role("tab", name="Sentiment").click()
    page.get_by_label("Text", exact=True).fill("Buorre beaivi. Xyz qwe.")
    page.get_by_role("button", name="Judge").click()
    expect(page.get_by_text("Decided by: Buorre")).to_be_visible()
    expect(page.get_by_text("no label: too few words are known")).to_be_visible()
    page.get_by_role("tab", name="Vectors").click()
    expect(page.get_by_text("Placed 12 glosses")).to_be_visible()
    page.get_by_role("tab", name="Sentiment").click()
    expect(page.get_by_label("Text", exact=True)).to_have_value("Buorre beaivi. Xyz qwe.")


def test_without_the_encoder_the_page_says_how_to_get_it(store, app, page):
    load_sami(store)
    page.goto(app.start().url("meanings"))
    expect(page.get_by_text("start Kinword without KINWORD_ENCODER=none")).to_be_visible()


def test_the_encoder_is_fetched_only_for_the_page_that_needs_it(
    store, app, page, monkeypatch, tmp_path
):
    load_sami(store)
    monkeypatch.delenv("KINWORD_ENCODER")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "0")
    with file_server({"config.json": bytes(4_000_000)}) as hub:
        hub.fault = "hang"
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        page.goto(app.start().url("review?a=sme&b=smn"))
        expect(page.get_by_role("button", name="Download it")).to_be_visible()
        assert hub.paths == []
        page.goto(app.url("meanings"))
        expect(page.get_by_text("(480 MB)")).to_be_visible()
        page.get_by_role("button", name="Cancel").click()
        hub.released.set()
        expect(page.get_by_role("button", name="Download it")).to_be_visible()
