"""The default inflector, and the other systems."""

import pytest

from core.errors import KinwordError
from core.forms import systems
from core.forms.baselines.neural import NeuralInflector
from core.forms.examples import ParadigmCell, Resources
from core.forms.inflector import SPEC, Inflector, chosen_examples
from core.forms.marks import Marker
from core.forms.tags import paradigm_cells, parse_tags
from core.io.weights import recorded_spec
from core.progress import finish
from tests.support.invented_forms import STEMS, TAGS, cognate, examples, inflected, rows

NEW = [(lemma, inflected(lemma, tags), tags) for lemma in STEMS[-6:] for tags in TAGS]
CELLS = [example.cell for example in examples(NEW)]


def share_right(inflections, lines=NEW):
    found = [own.forms[0].form for own in inflections]
    return sum(form == line[1] for form, line in zip(found, lines, strict=True)) / len(lines)


@pytest.fixture(scope="module")
def inflector():
    return finish(Inflector.train(examples(rows())))


def test_new_words_get_their_endings_and_stem_changes(inflector):
    inflections = finish(inflector.inflect(CELLS))
    assert share_right(inflections) > 0.9
    assert inflector.accuracy > 0.8
    for own in inflections:
        probs = [form.probability for form in own.forms]
        assert probs == sorted(probs, reverse=True) and sum(probs) <= 1


def test_a_saved_inflector_answers_alike(inflector, tmp_path):
    inflector.save(tmp_path)
    assert recorded_spec(tmp_path / "forms.safetensors") == SPEC
    assert finish(Inflector.load(tmp_path).inflect(CELLS)) == finish(inflector.inflect(CELLS))


def test_unseen_tags_are_composed_from_their_parts_and_doubted():
    seen = [row for row in rows(72) if row[2] != "N;TRANS;PL"]
    inflector = finish(Inflector.train(examples(seen)))
    (found,) = finish(inflector.inflect([ParadigmCell("vomo", parse_tags("pl;trans;n"))]))
    assert found.forms[0].form == "vomoloksi"
    assert found.is_doubtful


def test_the_order_of_rows_does_not_matter_and_corrections_come_first():
    given = examples(rows())
    assert chosen_examples(given) == chosen_examples(given[::-1] + given[:3])
    assert chosen_examples(given, {given[9].cell})[0] == given[9]


def test_too_few_examples_get_a_message():
    with pytest.raises(KinwordError, match="at least 10 forms to learn from, and has 9"):
        finish(Inflector.train(examples(rows(9))))


def test_marks_that_only_forms_have_are_put_on_new_lemmas():
    lines = [(lemma, lemma.replace("ul", "ūl").replace("um", "ūm") + "n", "N") for lemma in STEMS]
    assert Marker.train(examples(lines)).mark(["tula"])["tula"][0] == "tūla"
    assert not Marker.train(examples(rows())).transducers


def test_with_no_own_rows_endings_are_borrowed_through_the_sound_changes():
    own = [(a.replace("s", "š"), b.replace("s", "š"), tags) for a, b, tags in NEW]
    pairs = [(form, form.replace("s", "š")) for _, form, _ in rows(200)]
    resources = Resources(related=examples(rows(200)), pairs=pairs)
    inflections = finish(systems.inflect("default", [e.cell for e in examples(own)], resources))
    assert share_right(inflections, own) > 0.8
    assert all(inflection.is_doubtful for inflection in inflections)


def test_the_papers_low_resource_system_learns_too():
    resources = Resources(examples(rows()))
    assert share_right(finish(systems.inflect("low-resource", CELLS, resources))) > 0.7


@pytest.fixture(scope="module")
def network():
    lines = [(lemma, lemma + "n", "N;GEN;SG") for lemma in STEMS[:48]]
    return finish(NeuralInflector.train(examples(lines), updates=70))


def test_the_neural_inflector_copies_stems(network):
    found = network.inflect([ParadigmCell(lemma, parse_tags("N;GEN;SG")) for lemma in STEMS[-10:]])
    assert sum(own.form == f"{lemma}n" for own, lemma in zip(found, STEMS[-10:], strict=True)) > 6


def test_a_neural_forms_probability_does_not_depend_on_its_batch(network):
    cells = [ParadigmCell(lemma, parse_tags("N;GEN;SG")) for lemma in ("sumo", "kalokalokalo")]
    (alone,), (together, _) = network.inflect(cells[:1]), network.inflect(cells)
    assert together.probability == pytest.approx(alone.probability, rel=1e-3)


def test_data_projection_teaches_the_network_the_projected_rows(network, monkeypatch):
    taught = []

    def trained(cls, given, **_):
        taught.extend(given)
        yield from ()
        return network

    monkeypatch.setattr(NeuralInflector, "train", classmethod(trained))
    pairs = [(word, cognate(word)) for word in STEMS[:60]]
    resources = Resources(related=examples([("suppo", "sumo", "N")]), pairs=pairs)
    finish(systems.inflect("data-projection", CELLS[:1], resources))
    assert taught == examples([("šõpp", "šõm", "N")])


def test_a_paradigm_is_in_a_grammars_order_with_every_number_of_each_row():
    texts = ["N;PL;GEN", "N;NOM;SG", "N;ESS", "V;NFIN"]
    cells = paradigm_cells({parse_tags(text): text for text in texts}, "N")
    assert cells == ["N;NOM;SG", "N;NOM;PL", "N;SG;GEN", "N;PL;GEN", "N;ESS"]
