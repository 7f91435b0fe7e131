"""From proposed roots to a published dictionary, by keyboard but for one double click."""

from playwright.sync_api import expect

from core.cognates.verdicts import Verdict
from core.etymology.etymon import Role
from core.review.decisions import Decision
from db.lexicon.words import words_by_id
from db.review import decisions
from kinword.etymology.etymons import etymons
from kinword.etymology.linking import links_jobs
from tests.support.cognate_loop import await_saved, card_on_screen, open_review, press_keys, settle
from tests.support.invented_languages import load_sister_languages
from tests.support.running_app import wait_until


def tab_to(page, control):
    expect(control).to_be_visible()
    settle(page)

    def is_reached():
        page.keyboard.press("Tab")
        return control.evaluate("control => control.matches(':focus')")

    wait_until(is_reached)


def test_from_proposed_roots_to_a_dictionary_by_keyboard(app, page, store):
    load_sister_languages(store)
    for job in links_jobs(store):
        job.run_now(store)
    open_review(page, app.start(), "")
    expect(page.locator(".reflex:visible")).to_have_count(3)

    keys = ["Enter", "x", "3", "Enter", "l", "2", "Enter", "n"]
    whole, short, *_, loan, rejected = press_keys(page, keys)
    page.get_by_role("button", name="Z Undo").dblclick()  # One step back, not two.
    assert card_on_screen(page) == rejected
    await_saved(page)
    assert [etymon.ids for etymon in etymons(store)] == [{*whole}, {*short[:2]}, {*loan}]
    assert [m.word.id for m in etymons(store).by_number[3].in_role(Role.LOAN)] == [loan[1]]

    decisions.record(store, [Decision(*rejected[:2], Verdict.UNRELATED, "Ánte")])
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("Ánte")
    await_saved(page)

    open_review(page, app, "")
    page.keyboard.press("z")
    expect(page.locator(".current")).to_have_attribute("data-words", " ".join(map(str, loan)))
    expect(page.get_by_role("link", name="Roots done: 2")).to_be_visible()
    expect(page.get_by_role("link", name="Skolt Sami 1")).to_be_visible()

    tab_to(page, page.get_by_role("link", name="Export").first)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Prepare the file"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Download dictionary.html"))
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    page.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(page.locator(".entry")).to_have_count(2)
    for word in words_by_id(store, (*whole, *short[:2])).values():
        expect(page.locator(".entry", has_text=word.headword).first).to_be_visible()
