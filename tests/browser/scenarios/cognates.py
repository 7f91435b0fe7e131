from db.cognates import chosen_model
from kinword.cognates.actions import GoBackToRun, RankLanguages, UseModel
from kinword.cognates.ranking import RankingJob
from tests.support.cognate_loop import settle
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


def choosing(box, option, drawn_last):
    def button(page):
        page.get_by_role("button", name=drawn_last).wait_for()
        page.get_by_role("combobox", name=box).first.click()
        page.get_by_role("option", name=option).last.click()
        page.wait_for_timeout(300)
        settle(page)
        return page.get_by_role("button", name="Use this model")

    return button


SCENARIOS = [
    Scenario(
        UseModel,
        ranked_twice("models?a=sme&b=sms"),
        choosing("Model for Review", "LDSIM", "Compare"),
        lambda store: chosen_model(store, "sme", "sms"),
        UseModel,
    ),
    Scenario(
        GoBackToRun,
        ranked_twice("runs?subject=sme+sms+ldsim"),
        choosing("Model", "Run", "Train now"),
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
