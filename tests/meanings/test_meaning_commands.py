import gzip

import numpy as np
import pytest
from scipy.stats import ortho_group

from core.errors import KinwordError
from core.io.files import File
from core.meanings import pipeline
from core.meanings.recipe import Step
from core.meanings.word2vec import vector_lines
from core.progress import finish
from core.text.bert import numpy_bert, token_embeddings
from core.text.encoders import BERT_FILES, MEANING_ENCODER
from db import meanings, runs
from db.lexicon import words
from kinword.actions import perform
from kinword.forms.accepting import accept
from kinword.lexicon.starter import load_starter_if_empty
from kinword.meanings import building, search
from kinword.meanings.actions import AddResource, RemoveResource
from kinword.meanings.building import SPACE_FILE, GlossEncodingJob, SpaceJob
from kinword.meanings.descriptions import LandmarksJob, description_vectors, is_english
from kinword.meanings.translations import suggestions
from kinword.meanings.vectors import sense_vectors, space_revision
from tests.support.meaning_words import load, load_sami, use_encoder
from tests.support.workbench import Workbench


@pytest.fixture
def sami(store, monkeypatch):
    use_encoder(monkeypatch)
    load_sami(store)
    return store


@pytest.fixture
def written(tmp_path):
    def write(*lines, name="words.txt"):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return tmp_path / name

    return write


def best(result):
    return {row["word_a"]: row["word_b"] for row in result.rows if row["rank"] == "1"}


def test_words_are_matched_across_the_languages_of_their_glosses(sami, kinword, written):
    result = kinword(
        "similar", "sme", "smn", "--words", written("beana", "beaivi", "no"), "--top", 2
    )
    assert list(result.rows[0])[:4] == ["word_a", "word_b", "rank", "similarity"]
    assert len(result.rows) == 4
    assert best(result) == {"beana": "peenuv", "beaivi": "peivi"}
    assert 'line 3: "no" is not among the words' in result.err


def test_an_unglossed_word_borrows_a_meaning_for_search_but_not_for_ranking(sami, kinword, written):
    asked = "similar", "sme", "smn", "--top", 1, "--words", written("guollifanas", "čáhci")
    assert '"čáhci" has no meaning to search by' in kinword(*asked).err
    Workbench(sami).decide("sme čáhci", "smn čääci")
    assert [row["origin_a"] for row in kinword(*asked).rows] == [
        "from its parts guolli + fanas",
        "from its cognate čääci (smn)",
    ]
    unglossed = [word for word in words.words(sami, "sme") if not word.glosses]
    assert sense_vectors(sami, unglossed).offsets.tolist() == [0, 0, 0]


@pytest.mark.parametrize("steps", [(), [f"--with={step}" for step in Step]])
def test_word_lists_without_any_gloss_give_no_neighbours(
    store, kinword, written, monkeypatch, steps
):
    use_encoder(monkeypatch)
    load(store, "sme", {"guolli": ""}, "")
    kinword("meanings", "build", *steps)
    assert kinword("similar", "sme", "sme", "--words", written("guolli")).rows == []
    assert search.index(store, "sme").nearest(description_vectors(store, "fish"), top=3) == []
    assert "has a gloss" in kinword("sentiment", "sme", written("guolli"), status=1).err


def test_every_step_can_be_switched_on_at_once(sami, kinword, written):
    load(sami, "fin", {"koira": "hund", "kala": "fisk"}, "nob")
    treebank = (f"{n}\tx\t{lemma}" + "\t_" * 7 for n, lemma in enumerate(("buorre", "beana"), 1))
    kinword("meanings", "add-treebank", "sme", written(*treebank, name="sme.conllu"))
    kinword("meanings", "build", *(f"--with={step}" for step in Step))
    assert best(kinword("similar", "sme", "smn", "--words", written("beana"))) == {
        "beana": "peenuv"
    }


def test_a_finnish_word_needs_no_gloss(sami, kinword, written):
    load(sami, "fin", {"koira": "", "talo": ""}, "")
    assert best(kinword("similar", "fin", "smn", "--words", written("koira"))) == {
        "koira": "peenuv"
    }


def test_new_words_are_searchable_before_the_space_is_built_again(sami):
    building.refresh_space(sami)
    revision = space_revision(sami)
    load(sami, "sms", {"piânnai": "dog", "põrtt": "house"}, "eng")
    [found] = search.index(sami, "sms").nearest(description_vectors(sami, "Hund"), top=1)
    assert (found.word.headword, space_revision(sami)) == ("piânnai", revision)
    building.refresh_space(sami)
    assert space_revision(sami) != revision
    assert SpaceJob().run_now(sami).message == "The vectors were up to date."


def test_landmarks_place_a_description_that_token_embeddings_cannot(sami, kinword):
    load(sami, "sms", {"kaass": "kissa", "koonǥõs": "kuningas", "väʹldded": "catch"}, "fin")
    kinword("meanings", "build", "--without", "network")

    def closest():
        return search.index(sami, "sms").nearest(description_vectors(sami, "cat"), top=1)[0]

    before = closest()
    LandmarksJob().execute(sami, LandmarksJob().queue_if_stale(sami).id)
    assert closest().word.headword == "kaass"
    assert closest().similarity > before.similarity + 0.2


def test_chosen_steps_last_until_the_next_choice(sami, kinword):
    kinword("meanings", "build", "--with", "raunak", "--without", "network")
    load(sami, "sms", {"piânnai": "dog"}, "eng")
    building.refresh_space(sami)
    assert {"raunak", "network"} & {*SpaceJob().active(sami).inputs.steps} == {"raunak"}
    kinword("meanings", "build")
    assert {"raunak", "network"} & {*SpaceJob().active(sami).inputs.steps} == {"network"}


def test_a_waiting_build_keeps_its_chosen_steps(store):
    chosen = building.SpaceSettings({Step.RAUNAK: True})
    SpaceJob().queue(store, chosen)
    assert SpaceJob().queue(store).settings == chosen


def test_a_replaced_or_removed_vector_file_comes_back(store):
    def names():
        return [resource.name for resource in meanings.resources(store)]

    perform(store, AddResource("fin", File("old.vec", b"kala 1 0 0")))
    receipt = perform(store, AddResource("fin", File("new.vec", b"kala 0 1 0")))
    assert (names(), "It replaces old.vec" in receipt.message) == (["new.vec"], True)
    perform(store, receipt.undo)
    removal = perform(store, RemoveResource(set_aside=(meanings.resources(store)[0].id,)))
    assert names() == []
    perform(store, removal.undo)
    assert names() == ["old.vec"]


def test_a_common_english_word_is_first_read_as_a_description():
    assert [is_english(text) for text in ("Sun", "pain", "guolli")] == [True, True, False]


def test_slow_reading_comes_later_and_gives_way_to_other_runs(sami, monkeypatch):
    monkeypatch.setattr(building, "_MOST_ENCODED_IN_BUILD", 0)
    monkeypatch.setattr(building, "_ENCODED_BEFORE_GIVING_WAY", 5)
    building.refresh_space(sami)
    assert SpaceJob().is_rough(sami)
    other = runs.enqueue(sami, "fetch", "anything")
    GlossEncodingJob().execute(sami, GlossEncodingJob().latest(sami).id)
    assert runs.latest(sami, "reading", "").id > other.id
    runs.cancel(sami, other.id)
    for job in (GlossEncodingJob(), SpaceJob()):
        job.execute(sami, job.latest(sami).id)
    assert "network" in SpaceJob().active(sami).inputs.steps


def test_a_command_does_not_stop_at_the_rough_space(sami, kinword, written, monkeypatch):
    monkeypatch.setattr(building, "_MOST_ENCODED_IN_BUILD", 0)
    monkeypatch.setattr(building, "_ENCODED_BEFORE_GIVING_WAY", 5)
    monkeypatch.setattr(pipeline, "FEWEST_TERMS_TO_REDUCE", 5)
    runs.enqueue(sami, "fetch", "anything")
    assert "some minutes" in kinword("similar", "sme", "smn", "--words", written("beana")).err
    assert {"network", "smoothing"} <= {*SpaceJob().active(sami).inputs.steps}


def test_damaged_vectors_get_a_message_and_are_built_again(sami, kinword, written):
    run = SpaceJob().run_now(sami)
    for path in (sami.run_folder(run.id) / SPACE_FILE, *sami.home.glob("cache/glosses/*/*")):
        path.write_bytes(b"damaged")
    with pytest.raises(KinwordError, match="missing or damaged"):
        sense_vectors(sami, words.words(sami, "sme"))
    assert best(kinword("similar", "sme", "smn", "--words", written("beana"))) == {
        "beana": "peenuv"
    }


def test_accepted_translations_leave_the_suggestions_and_are_exported(sami, kinword):
    building.refresh_space(sami)
    first, second, *_ = finish(suggestions(sami, "sme", "smn", search="beana"))
    pairs = [(one.word, one.translation.word) for one in (first, second)]
    meanings.judge_translations(sami, zip(pairs, (True, False), strict=True), "Aili")
    assert "beana" not in [one.word.headword for one in finish(suggestions(sami, "sme", "smn"))]
    [row] = kinword("meanings", "translations", "smn", "sme").rows
    assert (row["word_a"], row["word_b"], row["author"]) == ("peenuv", "beana", "Aili")
    meanings.judge_translations(sami, [(pair, None) for pair in pairs], "Aili")
    assert finish(suggestions(sami, "sme", "smn", search="beana"))[:2] == [first, second]


def test_vectors_are_exported_for_every_word_that_has_one(sami, kinword):
    header, *lines = kinword("meanings", "vectors", "sme").out.splitlines()
    assert header == f"8 {len(lines[0].split()) - 1}"
    assert [line.split()[0] for line in lines[-2:]] == ["-laš", "guollifanas"]


def test_a_vector_file_takes_the_encoders_place_for_its_words(sami, kinword, written):
    lines = "koira 1 0 0", "kala 1 0 0", "vene 0 1 0", "vesi 0 0 1"
    kinword("meanings", "add-vectors", "fi", written(*lines, name="fi.vec"))
    [row] = kinword("similar", "smn", "smn", "--top", 1, "--words", written("peenuv")).rows
    assert (row["word_b"], float(row["similarity"])) == ("kyeli", pytest.approx(1, abs=1e-3))


def test_vector_files_and_a_bridge_suffice_without_the_encoder(store, kinword, written, tmp_path):
    vectors, numbers = np.random.default_rng(0).normal(size=(60, 8)), range(60)
    for seed, code in enumerate(("fin", "nob")):
        turned = vectors @ ortho_group.rvs(8, random_state=seed)
        text = "".join(vector_lines([f"{code}{n}" for n in numbers], turned))
        (tmp_path / f"{code}.vec.gz").write_bytes(gzip.compress(text.encode()))
        kinword("meanings", "add-vectors", code, tmp_path / f"{code}.vec.gz")
    load(store, "fin", {f"fin{n}": f"nob{n}" for n in numbers[:40]}, "nob")
    load(store, "sme", {f"a{n}": f"nob{n}" for n in numbers[40:]}, "nob")
    load(store, "smn", {f"b{n}": f"fin{n}" for n in numbers[40:]}, "fin")
    kinword("meanings", "build", "--without", "adaptation")
    asked = "similar", "sme", "smn", "--words", written(*(f"a{n}" for n in numbers[40:]))
    assert best(kinword(*asked)) == {f"a{n}": f"b{n}" for n in numbers[40:]}
    for code in ("fin", "nob"):
        kinword("meanings", "remove", f"{code}.vec.gz")
    assert "Unset KINWORD_ENCODER" in kinword(*asked, status=1).err


def test_without_the_encoder_the_ranker_gets_no_vectors_and_no_error(store):
    load_sami(store)
    building.refresh_space(store)
    assert (sense_vectors(store, words.words(store, "sme")), space_revision(store)) == (None, "")


def test_a_folder_without_the_encoder_or_with_a_damaged_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("KINWORD_ENCODER", str(tmp_path))
    with pytest.raises(KinwordError, match="which must hold"):
        MEANING_ENCODER.require()
    for name in BERT_FILES:
        (tmp_path / name).write_text("{}")
    with pytest.raises(KinwordError, match="is damaged"):
        token_embeddings()


def test_sentiment_through_a_dictionary_and_a_treebank(sami, kinword, written):
    sentences = written("Buorre beaivi!", "Heittot beaivi, xyz.", "Ii buorit", "Xyz qwe beaivi")
    treebank = "1\tii\tii\tAUX\t_\tPolarity=Neg\t_\t_\t_\t_", "2\tbuorit\tbuorre" + "\t_" * 7
    kinword("meanings", "add-treebank", "sme", written(*treebank, name="sme.conllu"))
    rows = kinword("sentiment", "sme", sentences).rows
    assert [row["label"] for row in rows] == ["positive", "negative", "negative", ""]
    assert (rows[1]["decided_by"].split()[0], rows[1]["unknown"]) == ("Heittot", "xyz")


@pytest.mark.parametrize("model", ["combined", "bigrams"])
def test_english_sentiment_needs_no_dictionary(monkeypatch, kinword, written, model):
    use_encoder(monkeypatch)
    sentences = written(
        "A warm, wonderful film.", "It is dull and doesn't work.", "xqzt vbnmq", "?"
    )
    rows = kinword("sentiment", "English", sentences, "--model", model).rows
    assert [row["label"] for row in rows] == ["positive", "negative", "", ""]
    assert float(rows[0]["probability"]) > 0.8


def test_the_numpy_network_gives_the_vectors_of_the_reference_library(monkeypatch):
    import torch
    from transformers import BertModel

    use_encoder(monkeypatch)
    network, reference = numpy_bert(), BertModel.from_pretrained(MEANING_ENCODER.folder())
    texts = ["koira", "en liten båt", "Это очень плохой знак."]
    for text, found in zip(texts, finish(network.encode(texts)), strict=True):
        states = reference(torch.tensor([network.embeddings.tokenizer.encode(text).ids]))[0]
        assert found == pytest.approx(states[0].mean(0).detach().numpy(), abs=0.01)


def test_model_made_words_neither_bridge_nor_lend_a_meaning(store, monkeypatch, kinword, written):
    use_encoder(monkeypatch)
    load_starter_if_empty(store)
    load_sami(store)
    accept(store, "smn", [("kuolâ", words.words(store, "sme")[1])])
    vocabularies = building._vocabularies(store)
    assert vocabularies == {code: words.attested(store, code) for code in ("sme", "smn")}
    Workbench(store).decide("sme čáhci", "smn kuolâ")
    Workbench(store).decide("sme čáhci", "fin vesi")
    asked = "similar", "sme", "smn", "--words", written("čáhci", "beana")
    assert '"čáhci" has no meaning to search by' in kinword(*asked).err


def test_sentiment_reads_no_predicted_word(sami, kinword, written):
    good = next(word for word in words.words(sami, "sme") if word.headword == "buorre")
    accept(sami, "sme", [("šiega", good)])
    (row,) = kinword("sentiment", "sme", written("Heittot beaivi, šiega.")).rows
    assert row["unknown"] == "šiega"
