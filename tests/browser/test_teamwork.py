"""Two reviewers go through a disagreement, a set and an export, in a real browser."""

import csv
import re

from playwright.sync_api import expect

from core.cognates.verdicts import Verdict
from core.review.decisions import Decision
from db.lexicon.words import words
from db.review import decisions
from db.store import Store
from kinword.etymology.etymons import etymons
from tests.support.cognate_loop import go_to, search, settle
from tests.support.invented_languages import spellings
from tests.support.running_app import wait_until
from tests.support.scenario import uploaders
from tests.support.workbench import Workbench

ROW_HEIGHT = 33


def sign_in(page, app, name):
    page.goto(app.url("sets"))
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your name").press("Enter")
    wait_until(lambda: any(cookie["value"] == name for cookie in page.context.cookies()))


def decide_row(page, row, verdict):
    """Streamlit draws a table on a canvas, so its tick boxes are found by their place."""
    form = page.get_by_test_id("stForm")
    grid = form.get_by_test_id("stDataFrame")
    expect(grid.locator("tbody tr").nth(row)).to_be_attached()
    grid.click(position={"x": 16, "y": ROW_HEIGHT * (row + 1.5)})
    expect(grid.locator("tbody tr[aria-selected=true]")).to_have_count(1)
    page.wait_for_timeout(400)  # The table reports a selection only after a pause.
    form.get_by_role("button", name=verdict).click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()


def test_two_reviewers_disagree_settle_annotate_and_export(store, app, page, browser):
    bench = Workbench(store).load()
    bench.decide("sme guolli", "fin *kala")
    bench.decide("sme guolli", "sms kue´ll")
    app.start()
    aili = page
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        biret = context.new_page()
        sign_in(biret, app, "Biret")
        expect(biret.locator("table.alignment tr")).to_have_count(3)
        expect(biret.get_by_role("cell", name="<b>x</b>")).to_be_visible()
        biret.get_by_role("tab", name="Implied pairs").click()
        decide_row(biret, 0, "Unrelated")
        expect(biret.get_by_text("Finnish *kala and Skolt Sami kue´ll stand as")).to_be_visible()

        sign_in(aili, app, "Aili")
        aili.get_by_role("tab", name="Decisions").click()
        decide_row(aili, 0, "Cognate")
        assert bench.verdict("fin *kala", "sms kue´ll") == "disputed"
        assert len(decisions.labels(store)) == 2

        go_to(biret, "Team")
        expect(biret.get_by_text("Aili: cognate.")).to_be_visible()
        expect(biret.locator("td", has_text="Aili and Biret")).to_be_attached()
        biret.get_by_label("Reason for the ruling").fill("ue is regular")
        biret.get_by_role("button", name="Settle as cognate").click()
        expect(biret.get_by_text("No pair is in dispute")).to_be_visible()

    aili.get_by_role("tab", name="Edit").click()
    expect(aili.get_by_role("button", name="Save")).to_be_visible()
    settle(aili)
    aili.get_by_label("Proto-form").fill("*kala:red[x]")
    aili.get_by_label("Proto-form").blur()
    settle(aili)
    aili.get_by_role("button", name="Save").click()
    expect(aili.locator(".st-key-entry")).to_contain_text("*kala:red[x]")

    go_to(aili, "Correspondences")
    expect(aili.get_by_role("tab", name="Supporting pairs (1)")).to_be_visible()

    go_to(aili, "Export")
    aili.get_by_text("TSV", exact=True).click()
    expect(aili.get_by_role("heading", name="TSV")).to_be_visible()
    aili.get_by_role("button", name="Prepare the file").click()
    with aili.expect_download() as download:
        aili.get_by_role("button", name="Download decisions.tsv").click()
    lines = download.value.path().read_text(encoding="utf-8").splitlines()
    *_, ruling = csv.DictReader(lines, delimiter="\t")
    assert [ruling[name] for name in ("word_a", "author", "note", "team_verdict")] == [
        "*kala",
        "Biret",
        "ue is regular",
        "cognate",
    ]


def test_importing_merging_splitting_and_a_restore_meanwhile(store, app, page, kinword, tmp_path):
    bench = Workbench(store).load()
    kinword("backup", tmp_path / "undecided.zip")
    labels = tmp_path / "labels.csv"
    labels.write_text(
        "lang_a,word_a,lang_b,word_b,verdict\n"
        "sme,guolli,fin,kala,cognate\nsme,giella,fin,kieli,cognate\nsme,nope,fin,kala,loan\n"
    )
    page.goto(app.start().url("team?view=Import"))
    uploaders(page).set_input_files(labels)
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("button", name="Problems (1)").click()
    expect(page.locator("td", has_text="labels.csv, row 4")).to_be_attached()

    page.goto(app.url(f"sets?word={bench.id('fin kieli')}"))
    save, entry = page.get_by_role("button", name="Save"), page.locator(".st-key-entry")
    expect(entry).to_contain_text("No.\u00a02")
    expect(save).to_be_visible()
    settle(page)
    page.get_by_label("Add a word").fill("kala")
    page.get_by_label("Add a word").press("Enter")
    page.get_by_role("button", name="in etymon 1").click()
    expect(page.get_by_role("combobox", name="Role of Finnish kala")).to_be_visible()
    settle(page)
    page.get_by_role("combobox", name="Role of North Sami giella").click()
    page.get_by_role("option", name="Take out").click()
    settle(page)
    save.click()
    expect(entry).to_contain_text("No.\u00a01 (also 2)")
    assert bench.sets() == [["guolli", "kala", "kieli"]]

    settle(page)
    page.get_by_label("Proto-form").fill("*kala")
    settle(page)
    kinword("restore", tmp_path / "undecided.zip")
    save.click()
    expect(page.get_by_text("A backup has been restored")).to_be_visible()
    expect(page.get_by_text("Confirm some pairs as cognates")).to_be_visible()
    assert not etymons(Store.open(store.home))


def guest_name(page):
    expect(page.get_by_label("Your name")).to_have_value(re.compile("^Guest "))
    return page.get_by_label("Your name").input_value()


def test_every_set_is_listed_and_each_nameless_browser_has_its_own_name(store, app, page, browser):
    bench = Workbench(store)
    for language in ("sme", "fin"):
        bench.add(f"{language}.tsv", "\n".join(["word", *spellings(320)]), language)
    pairs = zip(words(store, "sme"), words(store, "fin"), strict=True)
    decisions.record(store, [Decision(a.id, b.id, Verdict.COGNATE, "Aili") for a, b in pairs])
    page.goto(app.start().url("sets"))
    expect(page.locator("table[role=grid]").first).to_have_attribute("aria-rowcount", "321")
    # The marked row must not keep the first etymon open when a search finds another.
    expect(page.get_by_role("button", name="Discard changes")).to_be_visible()
    settle(page)
    search(page, "320")
    expect(page.get_by_text("No. 320")).to_be_visible()
    name = guest_name(page)
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value(name)
    with browser.new_context() as context:
        other = context.new_page()
        other.goto(app.url("sets"))
        assert guest_name(other) != name


def test_fields_filled_faster_than_the_page_redraws_are_all_kept(store, app, page):
    Workbench(store).load().decide("sme guolli", "fin kala")
    page.goto(app.start().url("etymons"))
    expect(page.get_by_role("button", name="Discard changes")).to_be_visible()
    labels = ("Level", "Proto-form", "Pages", "Donor language", "Donor form", "Its gloss", "Note")
    boxes = {label: page.get_by_role("textbox", name=label, exact=True) for label in labels}
    for pause in (0, 50, 150):
        settle(page)
        for label, box in boxes.items():
            box.fill(f"{label} {pause}")
            page.wait_for_timeout(pause)
        page.wait_for_timeout(500)
        settle(page)
        assert [box.input_value() for box in boxes.values()] == [f"{x} {pause}" for x in labels]
