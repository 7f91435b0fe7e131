from playwright.sync_api import TimeoutError as Timeout

from db.cognates import chosen_model
from kinword.cognates.actions import GoBackToRun, RankLanguages, UseModel
from kinword.cognates.ranking import RankingJob
from tests.support.cognate_loop import settle
from tests.support.running_app import wait_until
from tests.support.scenario import Scenario
from tests.support.workbench import Workbench

QUICK = RankingJob.of("sme", "sms", "ldsim")


def ranked_twice(address):
    def fill(store):
        Workbench(store).load()
        for _ in range(2):
            QUICK.run_now(store)
        return address

    return fill


def choosing(box, option):
    def is_chosen(page):
        """The list can close while the page is still being drawn."""
        page.get_by_role("combobox", name=box).first.click()
        try:
            page.get_by_role("option", name=option).last.click(timeout=5000)
        except Timeout:
            page.keyboard.press("Escape")
            return False
        return True

    def button(page):
        wait_until(lambda: is_chosen(page))
        page.wait_for_timeout(300)
        settle(page)
        return page.get_by_role("button", name="Use this model")

    return button


SCENARIOS = [
    Scenario(
        UseModel,
        ranked_twice("models?a=sme&b=sms"),
        choosing("Model for Review", "LDSIM"),
        lambda store: chosen_model(store, "sme", "sms"),
        UseModel,
    ),
    Scenario(
        GoBackToRun,
        ranked_twice("runs?subject=sme+sms+ldsim"),
        choosing("Model", "Run"),
        lambda store: QUICK.active(store).id,
        GoBackToRun,
    ),
    Scenario(
        RankLanguages,
        lambda store: "?a=sme&b=sms&view=One+word+in+all+languages&word=guolli",
        lambda page: page.get_by_role("button", name="Rank these too"),
        lambda store: len(RankingJob.all_runs(store)),
    ),
]
