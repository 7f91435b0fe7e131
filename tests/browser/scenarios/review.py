from db.review import decisions
from kinword.review.naming import RenameReviewer, UndoRenaming
from tests.support.cognate_loop import settle
from tests.support.scenario import Scenario
from tests.support.workbench import Workbench

FISH = "sme guolli", "fin kala"


def said(store):
    return {pair: s.decisions for pair, s in decisions.standing(store).items()}


def decided(store):
    Workbench(store).load().decide(*FISH)
    return "team"


def offer_to_rename(page):
    for name in ("Aili", "Aili K"):
        page.get_by_label("Your name").fill(name)
        page.get_by_label("Your name").press("Enter")
        page.wait_for_function(f"document.cookie.endsWith('={name.replace(' ', '%20')}')")
        settle(page)
    return page.get_by_role("button", name="I was Aili")


SCENARIOS = [
    Scenario(RenameReviewer, decided, offer_to_rename, said, UndoRenaming),
]
