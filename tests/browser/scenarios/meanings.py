import io

from core.io.files import File
from db import meanings
from kinword.meanings.actions import (
    AddResource,
    DiscardResource,
    JudgeTranslations,
    RemoveResource,
    SwapResources,
)
from kinword.meanings.building import SpaceJob
from kinword.meanings.resources import add_treebank, add_vectors
from tests.support.cognate_loop import settle
from tests.support.meaning_words import load
from tests.support.scenario import Scenario, upload


def treebank(lemma):
    return f"1\tx\t{lemma}" + "\t_" * 7


def treebanks(store):
    for lemma in "abc":
        add_treebank(store, "sme", File(f"{lemma}.conllu", treebank(lemma).encode()))
    add_treebank(store, "sme", File("a.conllu", treebank("d").encode()))
    return "meanings?view=Vectors"


def add_button(page):
    page.get_by_label("Its language").fill("sme")
    upload(page, "b.conllu", treebank("e"))
    return page.get_by_role("button", name="Add", exact=True)


def discard_button(page):
    page.get_by_text("Removed and replaced files").click()
    return page.get_by_role("button", name="Delete for good")


def with_vectors(store):
    load(store, "sme", {"beana": "koira", "guolli": "kala"}, "fin")
    load(store, "smn", {"peenuv": "koira", "kyeli": "kala"}, "fin")
    add_vectors(store, "fin", "fin.vec", io.BytesIO(b"koira 1 0 0\nkala 0 1 0\n"))
    SpaceJob().up_to_date(store)
    return "meanings?view=Translations&a=sme&b=smn"


def accept_button(page):
    page.locator("td", has_text="peenuv").first.wait_for(state="attached")
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
    return page.get_by_role("button", name="Accept 1")


SCENARIOS = [
    Scenario(AddResource, treebanks, add_button, meanings.resources, SwapResources),
    Scenario(
        RemoveResource,
        treebanks,
        lambda page: page.get_by_role("button", name="Remove", exact=True).first,
        meanings.resources,
        SwapResources,
    ),
    Scenario(
        DiscardResource, treebanks, discard_button, lambda s: meanings.resources(s, set_aside=True)
    ),
    Scenario(
        JudgeTranslations,
        with_vectors,
        accept_button,
        lambda store: meanings.translations(store, "sme", "smn"),
        JudgeTranslations,
    ),
]
