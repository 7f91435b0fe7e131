from db import news
from kinword.news.actions import BringBackDraft, RateReport, RemoveDraft, SaveDraft, WithdrawRating
from kinword.news.reports import write_report
from kinword.tables.editions import list_tables, load_version
from tests.browser.scenarios.tables import jobs_table
from tests.support.scenario import Scenario


def drafted(store):
    stored = jobs_table(store)
    report = write_report(load_version(store, stored.version_id), focus="FI", planner="trivial")
    news.save_draft(store, stored.version_id, "Aino", report)
    return f"compare?table={stored.id}&view=Drafts"


def drafts(store):
    return [d.id for d in news.drafts_of(store, list_tables(store)[0]) if d.removed_by is None]


def answered(page):
    name = page.get_by_role("textbox", name="Your name")
    name.fill("Aino")
    name.press("Enter")
    for number in range(3):
        page.get_by_role("radiogroup").nth(number).get_by_text("6").click()
    return page.get_by_role("button", name="Save and go on")


SCENARIOS = [
    Scenario(
        SaveDraft,
        lambda store: f"compare?table={jobs_table(store).id}&planners=Trivial",
        lambda page: page.get_by_role("button", name="Save draft").first,
        drafts,
        RemoveDraft,
    ),
    Scenario(
        RemoveDraft,
        drafted,
        lambda page: page.get_by_role("button", name="Remove the draft"),
        drafts,
        BringBackDraft,
    ),
    Scenario(
        RateReport,
        lambda store: f"rate?table={jobs_table(store).id}",
        answered,
        news.ratings,
        WithdrawRating,
    ),
]
