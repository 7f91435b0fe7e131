import pytest

from core.forms.reading import ParadigmLine
from db import forms, meanings
from db.lexicon import words
from db.review import decisions
from kinword.actions import perform
from kinword.review.naming import RenameReviewer, current_name
from tests.support.workbench import Workbench

FISH = "sme guolli", "fin kala"


@pytest.fixture
def bench(store):
    return Workbench(store).load()


def test_names_that_differ_in_case_are_one_reviewer(bench, store):
    bench.decide(*FISH, author="Áile")
    bench.decide(*FISH, "loan", "ÁILE")
    assert decisions.standing(store)[bench.pair(*FISH)].by_author == {"Áile": "loan"}
    assert current_name(store, " áile") == "Áile"


def test_renaming_makes_one_reviewer_of_two_until_it_is_undone(bench, store):
    bench.decide(*FISH, author="Guest 00AA11")
    bench.decide(*FISH, "loan", "Aili")
    assert bench.verdict(*FISH) == "disputed"
    receipt = perform(store, RenameReviewer("Guest 00AA11", "Aili"))
    assert (bench.verdict(*FISH), decisions.revision(store)) == ("loan", 2)
    perform(store, receipt.undo)
    assert bench.verdict(*FISH) == "disputed"


def test_corrections_and_translations_follow_a_new_name(bench, store):
    pair = bench.pair(*FISH)
    forms.add_correction(store, "fin", ParadigmLine("kala", "kalan", "N;GEN;SG"), "A")
    meanings.judge_translations(store, [(words.words_by_id(store, pair).values(), True)], "A")
    perform(store, RenameReviewer("A", "B"))
    signed = forms.corrections(store, "fin") + meanings.translations(store, "sme", "fin")
    assert [one.author for one in signed] == ["B"] * 2


def test_a_name_can_be_changed_again_and_back(bench, store):
    bench.decide(*FISH, author="A")
    for former, name in ("AB", "BC", "CA"):
        perform(store, RenameReviewer(former, name))
        assert decisions.standing(store)[bench.pair(*FISH)].by_author == {name: "cognate"}


def test_two_files_without_an_author_are_two_reviewers(bench, kinword, tmp_path):
    def label(folder, verdict):
        path = tmp_path / folder / "decided.csv"
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"lang_a,word_a,lang_b,word_b,verdict\nsme,guolli,fin,kala,{verdict}\n")
        kinword("labels", path)
        return bench.verdict(*FISH)

    assert [label("mine", "loan"), label("mine", "cognate")] == ["loan", "cognate"]
    assert label("yours", "unrelated") == "disputed"
