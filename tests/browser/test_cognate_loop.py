import re

import numpy as np
from playwright.sync_api import expect

from db.review import decisions
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob
from tests.support.cognate_loop import (
    PAIR,
    await_saved,
    card_on_screen,
    go_to,
    headwords,
    open_review,
    press_keys,
    search,
    settle,
)
from tests.support.running_app import wait_until

SAMI = RankingJob("sme", "sms")
VERDICTS = {"y": "cognate", "l": "loan", "n": "unrelated", "u": "unsure"}


def verdicts(store):
    return {pair: standing.verdict for pair, standing in decisions.standing(store).items()}


def test_search_decide_retrain_and_restart(app, page, store):
    app.start()
    page.goto(app.url())
    expect(headwords(page).first).to_be_visible()
    expect(page.get_by_text("model-written starter list")).to_be_visible()
    search(page, "cahci")
    expect(headwords(page).nth(0)).to_have_text("čáhci")
    expect(headwords(page).nth(1)).to_have_text("čääʹcc")
    expect(page.locator(".card").first).to_contain_text("Both mean “water”")
    first_run, before = SAMI.active(store), ranking_in_use(store, "sme", "sms")

    open_review(page, app)
    keys = "nyyyylyyuyyyyyyyyyyy"
    shown = press_keys(page, keys)
    on_screen = card_on_screen(page)
    await_saved(page)
    decided = {pair: VERDICTS[key] for pair, key in zip(shown, keys, strict=True)}
    assert len(decided) == decisions.revision(store) == 20
    assert verdicts(store) == decided

    wait_until(lambda: SAMI.active(store).metrics.decisions == 19)
    tuned = SAMI.active(store)
    expect(page.get_by_text(f"Ranked by run {tuned.id}.")).to_be_visible()
    expect(page.get_by_text("What the last run learned")).to_be_visible()
    assert card_on_screen(page) == on_screen
    assert not np.array_equal(ranking_in_use(store, "sme", "sms").b, before.b)

    app.kill()
    app.start()
    page.goto(app.url(f"{PAIR}&verdict=unrelated"))
    expect(page.get_by_text("1 to 1 of 1 candidates")).to_be_visible()
    open_review(page, app)
    expect(page.get_by_text("20 decided")).to_be_visible()
    assert card_on_screen(page) not in decided

    page.goto(app.url("runs"))
    expect(page.get_by_text("Trained on 19 decisions. Not yet checked")).to_be_visible()
    page.get_by_role("combobox", name="Model").click()
    page.get_by_role("option", name=f"Run {first_run.id}", exact=True).click()
    page.get_by_role("button", name="Use this model").click()
    wait_until(lambda: SAMI.active(store).id == first_run.id)


def test_each_deliberate_press_is_one_decision_and_none_is_lost(app, page, store):
    app.start()
    open_review(page, app)

    held = card_on_screen(page)
    page.get_by_label("Your name").fill("Aili")
    page.get_by_label("Your name").press("Enter")
    expect(page.locator(".review")).to_be_focused()
    assert card_on_screen(page) == held
    for _ in range(5):
        page.keyboard.down("y")
    page.keyboard.up("y")
    skipped, undone = press_keys(page, "sn")
    press_keys(page, "z")
    assert card_on_screen(page) == undone
    page.keyboard.press("m")
    page.keyboard.type("yes, *an* <b>old</b> loan")
    page.keyboard.press("Enter")
    press_keys(page, "l")
    await_saved(page)
    assert verdicts(store) == {held: "cognate", undone: "loan"}
    assert decisions.standing(store)[undone].decisions[0].note == "yes, *an* <b>old</b> loan"
    assert card_on_screen(page) != skipped

    expect(page.locator(".recent tr")).to_have_count(2)
    page.locator(".recent select").last.select_option("unsure")
    wait_until(lambda: verdicts(store)[held] == "unsure")

    for name in ("Explore", "Review"):
        go_to(page, name)
    expect(page.locator(".current .card")).to_be_visible()
    page.keyboard.press("u")
    await_saved(page)
    assert skipped not in verdicts(store)
    assert card_on_screen(page) != skipped
    last = decisions.recent(store, "Aili")[0].pair
    open_review(page, app)
    page.keyboard.press("z")
    expect(page.locator(".current")).to_have_attribute("data-words", "{} {}".format(*last))
    assert last not in verdicts(store)

    app.kill()
    while_down = press_keys(page, "yyy")
    press_keys(page, "s" * 30)
    expect(page.locator(".current")).to_contain_text("Kinword is not answering")
    reopened = page.context.new_page()
    page.close()
    app.start()
    open_review(reopened, app)
    await_saved(reopened)
    assert [verdicts(store).get(pair) for pair in while_down] == ["cognate"] * 3


def test_deciding_in_explore_and_adding_a_missed_pair(app, page, store):
    app.start()
    page.goto(app.url(f"{PAIR}&q=fish&verdict=undecided"))
    expect(headwords(page).first).to_have_text("guolli")
    settle(page)
    expect(headwords(page).first).to_have_css("font-weight", "700")
    page.get_by_role("button", name="Cognate", exact=True).first.click()
    wait_until(lambda: list(verdicts(store).values()) == ["cognate"])
    expect(page.get_by_text(re.compile(r": cognate$"))).to_be_visible()
    expect(headwords(page).first).to_have_text("guolli")
    page.get_by_role("button", name="Details").first.click()
    page.get_by_role("textbox", name="Proto-form").fill("*kala")
    page.get_by_role("button", name="Save").click()
    wait_until(
        lambda: [s.details.proto_form for s in decisions.standing(store).values()] == ["*kala"]
    )

    page.goto(app.url(f"{PAIR}&view=Add+a+pair&word=guolli&partner=water"))
    for verdict, citation in (("Loan", "A guess"), ("Unrelated", "Notes, p. 4")):
        page.get_by_text(verdict, exact=True).click()
        page.get_by_role("textbox", name="Citation").fill(citation)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text(f"Saved as {verdict.lower()}: guolli and čääʹcc.")).to_be_visible()
        settle(page)
    assert "Notes, p. 4" in [s.decisions[0].citation for s in decisions.standing(store).values()]

    page.goto(app.url(f"explore{PAIR}&verdict=undecided"))
    expect(page.locator(".reasons li").first).to_be_visible()
    first = headwords(page).all_inner_texts()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text("7 to 12 of")).to_be_visible()
    expect(headwords(page)).not_to_have_text(first)
    settle(page)
    second = headwords(page).all_inner_texts()
    page.get_by_role("button", name="Previous").click()
    expect(headwords(page)).to_have_text(first)
    page.get_by_role("button", name="Unsure").first.click()
    expect(page.get_by_text("Saved as unsure")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(headwords(page)).to_have_text(second)
    expect(page.get_by_text("Page not found")).to_be_hidden()

    search(page, "water")
    page.wait_for_url(re.compile("q=water"))
    go_to(page, "Export")
    settle(page)
    page.go_back()
    expect(page.get_by_role("textbox", name="Search")).to_have_value("water")

    page.goto(app.url(f"{PAIR}&view=One+word+in+all+languages&word=guolli"))
    page.get_by_role("button", name="Rank these too").click()
    expect(page.get_by_text("kyeli · starter list · noun · fish")).to_be_visible()

    page.goto(app.url(f"{PAIR}&scorer=ldsim"))
    expect(page.locator(".chance").first).to_contain_text("score 1.00")
    page.goto(app.url("runs?subject=sme+sms+ldsim"))
    expect(page.get_by_text("does not learn from decisions")).to_be_visible()
