from core.io.files import File
from db import forms
from db.review.suggestions import suggested_pairs
from kinword.forms.actions import (
    AddParadigmFiles,
    CorrectForm,
    RemoveParadigmFile,
    SendToReview,
    SwapParadigmFiles,
)
from kinword.forms.inflection import InflectionJob
from kinword.forms.knowledge import import_paradigms, knowledge
from tests.support.cognate_loop import settle
from tests.support.invented_forms import STEMS, cognate, load_sisters, rows, tsv
from tests.support.scenario import Scenario, upload

WORD = next(word for word in STEMS[40:60] if len(word) == 5 and word[0] != "s")


def two_files(store):
    import_paradigms(store, "sme", [File(name, tsv(rows(16)).encode()) for name in "ab"])
    return "forms?view=Paradigm+files"


def add_button(page):
    page.get_by_placeholder("A code or a name").fill("sme")
    upload(page, "a", tsv(rows(12)))
    return page.get_by_role("button", name="Add the files")


def trained(store):
    two_files(store)
    InflectionJob("sme").run_now(store)
    return "forms?view=Paradigms&lemma=tappo"


def sisters(store):
    load_sisters(store)
    return "forms?view=Parallel+text&a=sme&b=sms"


def send_button(page):
    for place, word in enumerate((WORD, cognate(WORD))):
        upload(page, f"text{place}.txt", word, place)
        settle(page)
    page.get_by_role("button", name="Find pairs").click()
    return page.get_by_role("button", name="Send the headwords")


SCENARIOS = [
    Scenario(AddParadigmFiles, two_files, add_button, forms.file_ids, SwapParadigmFiles),
    Scenario(
        RemoveParadigmFile,
        two_files,
        lambda page: page.get_by_role("button", name="Remove this file").first,
        forms.file_ids,
        SwapParadigmFiles,
    ),
    Scenario(
        CorrectForm,
        trained,
        lambda page: page.get_by_role("button", name="Save", exact=True),
        lambda store: knowledge(store, "sme").corrections,
        CorrectForm,
    ),
    Scenario(SendToReview, sisters, send_button, lambda s: suggested_pairs(s, "sme", "sms")),
]
