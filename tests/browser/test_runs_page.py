"""Runs that come and go while a page is in use."""

from playwright.sync_api import expect

from db import runs
from kinword.jobs import State
from kinword.jobs.execution import run_lock
from tests.browser.scenarios.cognates import QUICK, ranked_twice
from tests.support.cognate_loop import settle

RUN = 10_000


def test_runs_move_no_open_list_and_downloads_show_under_loaded(store, app, page, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    address = ranked_twice("runs?subject=sme+sms+ldsim")(store)
    page.goto(app.start().url(address))
    page.get_by_role("button", name="Train now").wait_for()
    box, options = page.get_by_role("combobox", name="Model"), page.get_by_role("option")
    box.click()
    expect(options).to_have_count(2)
    place = box.bounding_box()

    with run_lock(store, RUN):
        with store.writing() as session:
            session.add(runs.RunRow(id=RUN, kind="fetch", subject="lang-izh", state=State.RUNNING))
        expect(page.get_by_text(f"Run {RUN}.")).to_be_visible()
        assert box.bounding_box() == place
        options.last.click()
        expect(page.get_by_role("button", name="Use this model")).to_be_visible()

        picked = box.input_value()
        newest = QUICK.run_now(store)
        expect(page.locator("td", has_text=str(newest.id)).first).to_be_attached()
        settle(page)
        expect(box).to_have_value(picked)

        page.goto(app.url("dictionaries"))
        expect(page.get_by_text("Ingrian, with Finnish glosses")).to_be_visible()
        page.get_by_role("button", name="Cancel").click()
        expect(page.get_by_text("Ingrian, with Finnish glosses")).to_be_hidden()
