from kinword.etymology.actions import AnnotateSet, MergeSets, RestoreSetNotes, SplitSet
from kinword.export.gathering import findings
from kinword.review.actions import UndoDecisions
from tests.support.cognate_loop import settle
from tests.support.scenario import Scenario
from tests.support.workbench import Workbench


def two_sets(view):
    def fill(store):
        bench = Workbench(store).load()
        for other in ("fin kala", "sms kue´ll"):
            bench.decide("sme guolli", other)
        bench.decide("sme giella", "fin kieli")
        return f"sets?view={view}"

    return fill


def splitting(page):
    page.get_by_role("combobox", name="Words to take out").click()
    page.get_by_role("option", name="kala").click()
    page.keyboard.press("Escape")
    settle(page)
    return page.get_by_role("button", name="Split", exact=True)


def merging(page):
    page.get_by_label("Merge with the set of").fill("kieli")
    page.get_by_label("Merge with the set of").press("Enter")
    return page.get_by_role("button", name="kieli")


def annotating(page):
    page.get_by_label("Proto-form").fill("*kala")
    return page.get_by_role("button", name="Save")


def sets(store):
    found = findings(store)
    return [(s.pairs, notes) for s, notes in zip(found.sets, found.annotations, strict=True)]


SCENARIOS = [
    Scenario(SplitSet, two_sets("Split+or+merge"), splitting, sets, UndoDecisions),
    Scenario(MergeSets, two_sets("Split+or+merge"), merging, sets, UndoDecisions),
    Scenario(AnnotateSet, two_sets("Notes"), annotating, sets, RestoreSetNotes),
]
