from db.review import decisions
from kinword.review.actions import Decide, ImportDecisions, Settle, UndoDecisions
from kinword.review.naming import RenameReviewer, UndoRenaming
from tests.support.cognate_loop import settle
from tests.support.scenario import Scenario, uploaders
from tests.support.workbench import Workbench

FISH = "sme guolli", "fin kala"
HAND = "sme giehta", "fin käsi"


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


def disputed(store):
    Workbench(store).load().decide(*FISH, "loan", "Biret")
    Workbench(store).decide(*FISH)
    Workbench(store).decide(*HAND, "loan", "Biret")
    Workbench(store).decide(*HAND)
    return "team"


def loaded(address):
    return lambda store: Workbench(store).load() and address


def upload(page):
    table = b"lang_a,word_a,lang_b,word_b,verdict\nsme,guolli,fin,kala,cognate\n"
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table}
    uploaders(page).set_input_files(file)
    return page.get_by_role("button", name="Import", exact=True)


SCENARIOS = [
    Scenario(
        Decide,
        loaded("?a=sme&b=fin&view=Add+a+pair&word=guolli&partner=kala"),
        lambda page: page.get_by_role("button", name="Save"),
        said,
        UndoDecisions,
    ),
    Scenario(
        Settle,
        disputed,
        lambda page: page.get_by_role("button", name="Settle as cognate"),
        said,
        UndoDecisions,
    ),
    Scenario(ImportDecisions, loaded("team?view=Import"), upload, said, UndoDecisions),
    Scenario(RenameReviewer, decided, offer_to_rename, said, UndoRenaming),
]
