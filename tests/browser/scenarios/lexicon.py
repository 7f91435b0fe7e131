from playwright.sync_api import expect

from core.io.files import File
from db.lexicon import dictionaries, set_aside, words
from db.review import decisions
from kinword.etymology.judgements import TakeJudgements
from kinword.forms.accepting import AcceptPredictions, WithdrawPredictions, accept
from kinword.lexicon import editing
from kinword.lexicon.actions import (
    DiscardDictionary,
    ExchangeDictionaries,
    ImportFiles,
    MergeWords,
    SeparateWords,
    SplitWord,
)
from kinword.lexicon.importing import import_files
from kinword.review.actions import UndoDecisions
from tests.support.scenario import Scenario, uploaders

VEPS = (
    "language\tword\tgloss\nvep\tkala\tfish\nvep\tkalla\tcatch\nvep\tkuz\tsix\nvep\tkuz\tspruce\n"
)


def at(address, then=lambda store: None, text=VEPS):
    def fill(store):
        import_files(store, [File("veps.tsv", text.encode())])
        then(store)
        return f"dictionaries?{address}"

    return fill


def after(*clicks, button):
    def reach(page):
        for text in clicks:
            page.get_by_text(text, exact=text in ("Remove", "Delete")).first.click()
        return page.get_by_role("button", name=button)

    return reach


def upload_edition(page):
    text = f"{VEPS}vep\tvezi\twater\n"
    upload = {"name": "veps.tsv", "mimeType": "text/plain", "buffer": text.encode()}
    uploaders(page).set_input_files(upload)
    expect(page.get_by_text("1 added")).to_be_visible()
    return page.get_by_role("button", name="Import", exact=True)


def veps(store):
    return words.words(store, "vep"), len(dictionaries.listings(store))


SCENARIOS = [
    Scenario(ImportFiles, at("tab=Import+files"), upload_edition, veps, ExchangeDictionaries),
    Scenario(
        ExchangeDictionaries,
        at("dictionary=veps.tsv"),
        after("Remove", button="Remove veps.tsv"),
        veps,
        ExchangeDictionaries,
    ),
    Scenario(
        DiscardDictionary,
        at("", lambda store: editing.remove_dictionary(store, "veps.tsv")),
        after("Delete", button="Delete it for good"),
        set_aside.listed,
    ),
    Scenario(
        MergeWords,
        at("tab=Words&a=vep&find=kal"),
        after("‘fish’", "‘catch’", button="Merge these 2 words"),
        veps,
        SeparateWords,
    ),
    Scenario(
        SplitWord,
        at("tab=Words&a=vep&find=kuz"),
        after("‘six; spruce’", "‘spruce’", button="Make the ticked entries"),
        veps,
        MergeWords,
    ),
    Scenario(
        WithdrawPredictions,
        at("tab=Words&a=vep&find=vezi", lambda store: accept(store, "vep", [("vezi", None)])),
        after("predicted", button="Take this prediction back"),
        veps,
        AcceptPredictions,
    ),
    Scenario(
        TakeJudgements,
        at("dictionary=veps.tsv", text="language\tword\tcognate_set\nvep\tkala\t1\nliv\tkalā\t1\n"),
        after(button="Take them as decisions"),
        lambda store: len(decisions.standing(store)),
        UndoDecisions,
    ),
]
