"""Forms for unseen tags, by four-part analogy."""

from core.forms.analogy.proportions import Proportions
from core.forms.examples import ParadigmCell
from core.forms.tags import parse_tags
from tests.support.invented_forms import examples

KNOWN = [
    ("amo", "amāmus", "V;PRS;1;PL"),
    ("porto", "portātis", "V;PRS;2;PL"),
    ("laudo", "laudābāmus", "V;PST;1;PL"),
    ("rosa", "rosārum", "N;GEN;PL"),
]


def predicted(lemma, tags):
    return Proportions(examples(KNOWN)).predict(ParadigmCell(lemma, parse_tags(tags)))


def test_a_step_between_other_words_forms_fills_the_fourth_corner():
    forms = predicted("canto", "V;PST;2;PL")
    assert max(forms, key=forms.get) == "cantābātis"
    assert 0.5 < sum(forms.values()) < 1


def test_another_part_of_speech_lends_its_ending_unchanged():
    assert list(predicted("bona", "ADJ;GEN;PL")) == ["bonārum"]


def test_a_step_that_was_never_seen_gives_no_form():
    assert predicted("canto", "V;FUT;2;PL") == {}
