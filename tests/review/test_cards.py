from core.cognates.ranking import Candidate
from kinword.lexicon.editing import remove_dictionary
from kinword.review.cards import cards, explained
from pages.widgets.cognates.cards import card_html
from tests.support.workbench import Workbench


def test_a_card_marks_a_word_that_has_gone(store):
    bench = Workbench(store).load()
    pair = Candidate(*bench.decide("sme guolli", "fin kala").pair)
    assert "no longer" not in card_html(*cards(store, [pair]))
    remove_dictionary(store, "fin.tsv")
    assert card_html(*cards(store, [pair])).count("no longer in a dictionary") == 1


def test_a_recurrent_sound_is_counted_for_a_pair_and_a_rare_one_against_it(store):
    bench, stems = Workbench(store), [f"{x}{y}" for x in "jlmnprv" for y in "aou"]
    bench.add("fin.tsv", "word\n" + "".join(f"{x}ki\n" for x in (*stems, "se")), "fin")
    bench.add("sme.tsv", "word\n" + "".join(f"{x}hka\n" for x in (*stems, "če")), "sme")
    for stem in stems:
        bench.decide(f"fin {stem}ki", f"sme {stem}hka")
    shown = cards(store, [Candidate(bench.id("fin seki"), bench.id("sme čehka"), 0.99)])
    regular, rare = card_html(*explained(store, shown, "default")).split("Seldom seen")
    assert "k : hk</span> ×21" in regular
    assert ("s : č" in rare, "hk" in rare) == (True, False)
