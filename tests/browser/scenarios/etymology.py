from kinword.etymology.actions import SaveEtymon, SaveSources, UndoSave
from kinword.etymology.etymons import bibliography, etymons
from tests.support.cognate_loop import settle
from tests.support.scenario import Scenario
from tests.support.workbench import Workbench


def an_etymon(store):
    Workbench(store).load().decide("sme guolli", "fin kala")
    return "etymons"


def typing(label, text, button):
    def fill_in(page):
        page.get_by_role("button", name=button, exact=True).wait_for()
        settle(page)
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).blur()
        settle(page)
        return page.get_by_role("button", name=button, exact=True)

    return fill_in


SCENARIOS = [
    Scenario(
        SaveEtymon,
        an_etymon,
        typing("Proto-form", "*kala", "Save"),
        lambda store: list(etymons(store)),
        UndoSave,
    ),
    Scenario(
        SaveSources,
        lambda store: "etymons?part=Bibliography",
        typing("Or BibTeX entries", "@book{a, title = {Roots}}", "Add to the bibliography"),
        bibliography,
        UndoSave,
    ),
]
