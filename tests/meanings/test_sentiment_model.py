import numpy as np
import pytest

from core.lexicon.entries import Gloss, Word
from core.meanings.glossing import Glosser
from core.meanings.sentiment import (
    LabelledSentences,
    SentimentModel,
    SentimentPrediction,
    WordSentiment,
    ngrams,
)
from core.meanings.treebanks import Token, TokenisedSentence, plain_sentence


def word(headword, *glosses, pos="", language="sme"):
    return Word(0, language, headword, headword, pos, glosses=tuple(Gloss(*g) for g in glosses))


WORDS = [
    word("buorre", ("god, snill", "nob"), ("hyvä", "fin")),
    word("beaivi", ("dag", "nob")),
    word("leat", ("være", "nob")),
    word("muitalus", ("fortelling", "nob")),
    word("diet", ("den", "nob"), pos="PRON"),
    word("diet", ("diett", "nob"), pos="NOUN"),
]
TREEBANK = [
    TokenisedSentence("", (Token("Ii", "ii", "AUX", negative=True), Token("lean", "leat", "AUX")))
]


def rendered(glosser, text):
    return glosser.renderings([glosser.gloss(token) for token in plain_sentence(text).tokens])


def test_lemmas_and_negation_come_from_the_treebank():
    found = rendered(Glosser(WORDS, TREEBANK), "Beaivi ii lean buorre, xyz!")
    assert found == ["dag ikke være god , !", "dag ei være hyvä , !"]


def test_a_form_that_the_treebank_lacks_is_found_by_its_stem():
    assert Glosser(WORDS).gloss(Token("muitalusaid")).headword == "muitalus"
    assert not Glosser(WORDS).gloss(Token("muittuhuvvot")).known


def test_the_part_of_speech_chooses_among_homonyms():
    assert Glosser(WORDS).gloss(Token("dieta", "diet", "NOUN")).translation_in(["nob"]) == "diett"


def test_glosses_in_a_small_language_are_followed_into_a_big_one():
    lule = [word("biejvve", ("beaivi", "sme"), language="smj")]
    assert rendered(Glosser(lule, pivots={"sme": WORDS}), "biejvve") == ["dag"]


@pytest.mark.parametrize(
    ("known", "unknown", "label"), [(1, 1, "negative"), (1, 2, ""), (0, 0, "")]
)
def test_no_label_is_given_unless_half_of_the_words_are_known(known, unknown, label):
    words = (WordSentiment("a"),) * known + (WordSentiment("b", known=False),) * unknown
    assert SentimentPrediction("", -1.0, words).label == label


def test_typed_english_is_split_like_the_training_sentences():
    assert ngrams("It doesn’t work.") == ngrams("it does n't work .")


def test_bigrams_learn_negation_and_survive_saving(tmp_path):
    texts, positive = ["good", "not bad", "bad", "not good"] * 20, np.repeat([[1, 0]] * 20, 2) > 0
    labelled = LabelledSentences(texts, np.ones((80, 3), np.float32), positive)
    SentimentModel.train(labelled, labelled, np.zeros(3, np.float32)).save(tmp_path / "model")
    odds = SentimentModel.load(tmp_path / "model").by_ngrams(["Not bad!", "Not good!"])
    assert odds[0] > 0 > odds[1]
