from dataclasses import replace
from types import SimpleNamespace

from core.cognates.ranking import Candidate
from kinword.lexicon.editing import remove_dictionary
from kinword.review.cards import cards
from pages.widgets.cognates.cards import card_html
from tests.support.workbench import Workbench


def test_a_card_marks_a_word_that_has_gone(store):
    bench = Workbench(store).load()
    pair = Candidate(*bench.decide("sme guolli", "fin kala").pair)
    assert "no longer" not in card_html(*cards(store, [pair]))
    remove_dictionary(store, "fin.tsv")
    assert card_html(*cards(store, [pair])).count("no longer in a dictionary") == 1


def test_a_gloss_that_is_the_other_word_is_not_called_shared(store):
    bench = Workbench(store).load(["sme"])
    bench.add("fin.tsv", "word\tgloss\nkala\tguolli\n", "fin")
    [card] = cards(store, [Candidate(bench.id("sme guolli"), bench.id("fin kala"))])
    column = SimpleNamespace(a="g", b="k", contribution=0)
    why = SimpleNamespace(columns=[column], reasons=(), shared_glosses=("guolli",))
    assert "kala is glossed with the other word" in card_html(replace(card, explanation=why))
