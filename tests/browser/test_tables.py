from playwright.sync_api import expect

from core.io.files import File
from core.news.ratings import Answers, Rating
from core.tables.reading import read_table
from db.news import ratings
from kinword.news import rating
from kinword.tables import editions
from tests.support.eurostat_mock import mock_eurostat, prices
from tests.support.scenario import uploaders


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_journalist_answers_a_question_names_a_table_and_refreshes_one(
    app, page, store, monkeypatch
):
    with mock_eurostat(monkeypatch) as eurostat:
        page.goto(app.start().url("tables"))
        expect(page.get_by_text("for 142 areas, from 1952 to 2007")).to_be_visible()

        data = "Kunta;2023;2024\nInari;1,234;1,300\nUtsjoki;1,100;:\n".encode("cp1252")
        upload = {"name": "*rents*.csv", "mimeType": "text/csv", "buffer": data}
        uploaders(page, "CSV, TSV").set_input_files(upload)
        expect(page.get_by_text("*rents*.csv, row 2, column 2 has 1,234")).to_be_visible()
        page.get_by_text("point", exact=True).click()
        press(page, "Go on")
        page.get_by_role("textbox", name="Title").fill("Rents in Lapland")
        page.get_by_text("Correct the reading").click()
        page.get_by_role("button", name="Clear value").click()
        page.get_by_text("point", exact=True).first.click()
        press(page, "Go on")
        expect(page.get_by_role("textbox", name="Title")).to_have_value("Rents in Lapland")
        page.get_by_role("textbox", name="Unit").fill("euros")
        press(page, "Keep this table")
        expect(page.get_by_text("Kept Rents in Lapland.")).to_be_visible()
        rents = editions.list_tables(store)[0]
        assert editions.load_version(store, rents.version_id).series[0].unit.name == "euros"
        assert [o.value for o in editions.load_version(store, rents.version_id)] == [
            1234,
            1300,
            1100,
        ]

        eurostat.answer = 404, {}
        page.get_by_role("tab", name="Eurostat").click()
        press(page, "Get from Eurostat")
        expect(page.get_by_text("Eurostat has no data set ei_cphi_m")).to_be_visible()
        eurostat.answer = 200, prices(1.5)
        press(page, "Get from Eurostat")
        press(page, "Keep this table")

        eurostat.answer = 200, prices(1.6, 1.7)
        expect(page.get_by_text("Kept HICP")).to_be_visible()
        expect(page.get_by_text("for 1 area, for 2026-01")).to_be_visible()
        page.get_by_text("Refresh (now version 1)").click()
        eurostat.answer, newer = (503, ""), eurostat.answer
        press(page, "Refresh from Eurostat")
        expect(page.get_by_text("status 503")).to_be_visible()
        expect(page.get_by_role("button", name="Remove the table")).to_be_visible()
        eurostat.answer = newer
        press(page, "Refresh from Eurostat")
        press(page, "Keep as a new version")
        expect(page.get_by_text("Refresh (now version 2)")).to_be_visible()
        assert eurostat.paths[-1] == eurostat.paths[-2]

    press(page, "Remove the table")
    expect(page.get_by_role("button", name="Bring it back")).to_be_visible()
    page.goto(page.url.replace("/tables", "/compare"))
    expect(page.get_by_text("has been removed")).to_be_visible()
    expect(page.get_by_role("button", name="Save draft")).to_be_hidden()


def test_a_rater_rates_blind_and_results_wait_for_enough_ratings(app, page, store, monkeypatch):
    monkeypatch.setenv("KINWORD_SENTENCE_ENCODER", "none")
    (gapminder,) = editions.list_tables(store)
    page.goto(app.start().url("rate?areas=Finland"))
    expect(page.get_by_text("There is no thesis plan")).to_be_visible()
    page.get_by_role("tab", name="Results").click()
    page.get_by_text("I am not a rater").click()
    expect(page.get_by_text("There are no ratings yet")).to_be_visible()

    page.get_by_role("tab", name="Rate reports").click()
    expect(page.get_by_text("0 of 3 reports rated")).to_be_visible()
    assert not {"trivial", "heuristic"} & set(page.inner_text("body").lower().split())
    for statement, answer in zip(page.get_by_role("radiogroup").all(), "765", strict=True):
        statement.get_by_text(answer).click()
    press(page, "Save and go on")
    expect(page.get_by_text("1 of 3 reports rated")).to_be_visible()
    (given,) = ratings.ratings(store)
    assert (given.area, given.answers) == ("Finland", Answers(7, 6, 5))

    page.get_by_role("tab", name="Results").click()
    expect(page.get_by_text("first: 2 left")).to_be_visible()
    assert "trivial" not in page.inner_text("body").lower()
    expect(page.get_by_text("Download the ratings")).to_be_hidden()
    tasks = rating.tasks(store, gapminder.version_id, given.rater, ["Finland"], None)
    for task in rating.tasks_left(store, tasks):
        rating.rate(store, task, Answers(4, 4, 4))
    page.get_by_role("tab", name="Rate reports").click()
    expect(page.get_by_text("You have rated all")).to_be_visible()
    page.get_by_role("tab", name="Results").click()
    expect(page.get_by_text("Too few ratings")).to_be_visible()
    for rater in "ABCDEFGH":
        for planner, score in (("trivial", 2), ("heuristic", 4), ("neural", 6)):
            one = Rating(rater, "Norway", planner, planner, Answers(score, score, score))
            ratings.record_rating(store, gapminder.version_id, one)
    page.get_by_text("Include the ratings of all tables").click()
    expect(page.get_by_text("Neural is rated above Trivial")).to_have_count(3)


def test_compare_asks_before_it_tells_and_tables_keeps_the_recipe(app, page, store):
    file = File("t.csv", b"kind,year,olyckor\nBil,2022,360\nCykel,2021,70\nCykel,2022,80\n")
    stored = editions.save(store, editions.TableEdition(file), read_table(file).table)
    page.goto(app.start().url(f"compare?table={stored.id}"))
    page.get_by_role("combobox", name="Lead series").click()
    page.get_by_role("option", name="Cykel").click()
    expect(page.get_by_text("in plain English?")).to_be_hidden()
    press(page, "Save the answers")
    expect(page.get_by_text("“Cykel” measure, in plain English?")).to_be_visible()
    expect(page.get_by_role("button", name="Save draft")).to_be_hidden()
    page.get_by_role("textbox", name="What is measured").fill("the number of accidents")
    press(page, "Save the answers")
    expect(
        page.get_by_text("The number of accidents rose").filter(visible=True).first
    ).to_be_visible()

    page.goto(page.url.replace("/compare", "/tables"))
    page.get_by_role("tab", name="Story").click()
    page.get_by_role("spinbutton", name="Expected value").fill("350")
    page.keyboard.press("Tab")
    press(page, "Save the recipe")
    expect(page.get_by_text("is now at version 4")).to_be_visible()
    latest = editions.list_tables(store)[0]
    assert editions.load_version(store, latest.version_id).expected == 350
