"""What must fit on a laptop's screen and on a phone's, by the boxes that the browser draws."""

from playwright.sync_api import expect

from tests.browser.scenarios.tables import jobs_table
from tests.support.cognate_loop import PAIR, settle
from tests.support.invented_forms import load_sisters

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}


def box(element):
    expect(element).to_be_visible()
    return element.evaluate("element => element.getBoundingClientRect().toJSON()")


def words_per_line(paragraph):
    line_height = paragraph.evaluate("element => parseFloat(getComputedStyle(element).lineHeight)")
    return len(paragraph.inner_text().split()) * line_height / box(paragraph)["height"]


def test_pages_fit_a_laptop_and_a_phone(store, app, page, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    load_sisters(store)
    table = jobs_table(store)

    page.set_viewport_size(LAPTOP)
    page.goto(app.start().url(f"correspondences{PAIR}"))
    examples = page.get_by_role("tabpanel", name="Supporting pairs").get_by_test_id("stDataFrame")
    header_and_two_rows = 3 * 35
    assert box(examples)["top"] + header_and_two_rows < LAPTOP["height"]

    page.set_viewport_size(PHONE)
    page.goto(app.url("dictionaries"))
    page.get_by_test_id("stDataFrame").hover()
    toolbar = page.get_by_test_id("stElementToolbar")
    expect(toolbar).to_have_css("opacity", "1")
    assert box(toolbar)["top"] >= box(page.get_by_role("tablist"))["bottom"]

    page.goto(app.url(f"rate?table={table.id}"))
    scale = page.get_by_role("radiogroup").first
    first, last = (box(scale.get_by_text(point, exact=True)) for point in "17")
    assert first["top"] == last["top"]
    assert last["right"] < PHONE["width"]

    page.goto(app.url(f"compare?table={table.id}&planners=Heuristic"))
    expect(page.locator(".sentence").last).to_be_visible()
    settle(page)
    assert box(page.locator(".sentence").first)["bottom"] < PHONE["height"]
    page.locator(".sentence").last.click()
    page.get_by_role("button", name="Evidence").click()
    page.get_by_role("tab", name="Why it was chosen").click()
    reason = page.get_by_role("dialog").locator("p", has_text="Chosen:").first
    assert words_per_line(reason) > 3
