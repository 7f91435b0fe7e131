"""Comparing cognate models, and queueing an ordering model, in a real browser."""

from playwright.sync_api import expect

from tests.support.articles import archive_text
from tests.support.invented_languages import load_invented
from tests.support.scenario import uploaders


def test_compare_models_then_upload_an_archive(store, app, page, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    load_invented(store, confirmed=60)
    page.goto(app.start().url("models?a=sme&b=sms"))
    for title in ("S-CNN", "Kinword"):
        page.get_by_role("button", name=f"Remove {title}").click()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_test_id("stTable")).to_contain_text("Edit distance (LDSIM)")
    expect(page.locator(".js-plotly-plot")).to_have_count(4)

    page.goto(app.url("ordering"))
    old = "Prices rose in Čáhcesuolu. They fell later.".encode("iso-8859-10")
    uploaders(page).set_input_files({"name": "old.txt", "mimeType": "text/plain", "buffer": old})
    page.get_by_text("Čáhcesuolu. (Nordic and Sami").click()
    expect(page.get_by_text("Articles: 1.")).to_be_visible()
    broken = {"name": "a.zip", "mimeType": "application/zip", "buffer": b"PK\x03\x04 broken"}
    uploaders(page).set_input_files(broken)
    expect(
        page.get_by_test_id("stAlertContentError").or_(page.locator("td", has_text="a.zip"))
    ).to_be_attached()
    expect(page.get_by_role("button", name="Put in order")).to_be_visible()
    page.reload()
    upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": archive_text().encode()}
    uploaders(page).set_input_files(upload)
    expect(page.get_by_text("Paragraphs of two or more sentences: 60")).to_be_visible()
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_text("Ordering needs its encoder")).to_be_visible()
