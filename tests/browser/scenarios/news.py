from core.news.brief import Brief
from db.news import drafts, ratings
from kinword.news.actions import (
    BringBackDraft,
    EditDraft,
    RateReport,
    RemoveDraft,
    SaveDraft,
    UndoEdit,
    UsePlanner,
    WithdrawRating,
)
from kinword.news.fine_tuning import PlannerJob, run_in_use
from kinword.news.reports import outline_of
from kinword.tables.editions import list_tables, load_version
from tests.browser.scenarios.tables import jobs_table
from tests.support.news_desk import draft, planned
from tests.support.scenario import Scenario


def drafted(store):
    stored = jobs_table(store)
    report = planned(load_version(store, stored.version_id), "FI", "trivial").report
    drafts.save_draft(store, stored.version_id, "Aino", report)
    return f"compare?table={stored.id}&view=Drafts"


def kept(store):
    return [d.id for d in drafts.drafts_of(store, list_tables(store)[0]) if d.removed_by is None]


def text(store):
    return drafts.content(store, kept(store)[0]).report.text


def last_sentence_selected(page):
    page.locator(".draft .sentence").last.click()
    return page.get_by_role("button", name="Drop", exact=True)


def answered(page):
    name = page.get_by_role("textbox", name="Your name")
    name.fill("Aino")
    name.press("Enter")
    for number in range(3):
        page.get_by_role("radiogroup").nth(number).get_by_text("6").click()
    return page.get_by_role("button", name="Save and go on")


def fine_tuned(store):
    version_id = jobs_table(store).version_id
    table = load_version(store, version_id)
    for area in table.areas[:3]:
        draft(store, version_id, outline_of(table, Brief(area.code)))
    PlannerJob().run_now(store)
    return "runs"


def shipped_chosen(page):
    page.get_by_role("combobox", name="Planner").click()
    page.get_by_role("option", name="As shipped").click()
    return page.get_by_role("button", name="Use this planner")


SCENARIOS = [
    Scenario(UsePlanner, fine_tuned, shipped_chosen, run_in_use, UsePlanner),
    Scenario(
        SaveDraft,
        lambda store: f"compare?table={jobs_table(store).id}&planners=Trivial",
        lambda page: page.get_by_role("button", name="Save draft").first,
        kept,
        RemoveDraft,
    ),
    Scenario(EditDraft, drafted, last_sentence_selected, text, UndoEdit),
    Scenario(
        RemoveDraft,
        drafted,
        lambda page: page.get_by_role("button", name="Remove the draft"),
        kept,
        BringBackDraft,
    ),
    Scenario(
        RateReport,
        lambda store: f"rate?table={jobs_table(store).id}",
        answered,
        ratings.ratings,
        WithdrawRating,
    ),
]
