from dataclasses import replace

import numpy as np
import pytest

from core.cognates.ranker import Ranker
from core.cognates.ranker.aligner import Aligner
from core.cognates.ranker.family_senses import with_family_senses
from core.cognates.ranker.words import encoded_spellings
from core.lexicon.entries import Word
from core.meanings.senses import SenseVectors
from tests.support.ranker_languages import MILD, relatives, roots, trained, verdicts, vocabulary

LEARNED = 1200


def descendant(word, *, regular=True):
    """The last consonant is voiced after a first vowel i or e, at any distance."""
    last = max(place for place, letter in enumerate(word) if letter not in "aeiou")
    voiced = word[last].translate(MILD) if (word[1] in "ie") == regular else word[last]
    return word[:last] + voiced + word[last + 1 :]


@pytest.fixture(scope="module")
def languages():
    """The last words of a have, in b, both a regular cognate and one that breaks the law."""
    spellings = roots(3000)
    asked = [x for x in spellings[LEARNED:] if descendant(x) != descendant(x, regular=False)][:150]
    known = spellings[:LEARNED]
    choices = [descendant(x, regular=regular) for x in asked for regular in (True, False)]
    return vocabulary("a", known + asked), vocabulary("b", [*map(descendant, known), *choices])


def test_the_network_learns_a_law_with_a_distant_condition_without_labels(languages):
    a, b = languages
    model = trained(a, b)
    words = encoded_spellings(a, 0), encoded_spellings(b, 1)
    aligner, network = Aligner.prepare(*words, model.parameters.weights), model.rescorer.network
    asked = np.arange(LEARNED, len(a.words), dtype=np.int32)
    rows = np.repeat(asked, 2), np.arange(LEARNED, len(b.words), dtype=np.int32)

    def regular_preferred(scores):
        return np.mean(scores[::2] > scores[1::2])

    by_network = network.log_probabilities(network.steps(aligner, *rows), len(rows[0]))
    assert regular_preferred(by_network) > 0.72 > regular_preferred(aligner.score(*rows))


def test_a_saved_network_scores_words_in_letters_that_it_has_not_seen(languages, tmp_path):
    a, b = languages
    model = trained(a, b, verdicts(a, b, range(20)))
    model.save(tmp_path)
    new = [Word(9000 + n, "a", text, text) for n, text in enumerate(["ŋašš", "ж", "ka" * 40])]
    more, rows = (
        replace(a, words=[*a.words, *new]),
        np.array([0, *range(-3, 0)]) % (len(a.words) + 3),
    )
    found = Ranker.load(tmp_path).score(more, b, rows, np.zeros(4, np.int32))
    assert found[0] == pytest.approx(model.score(a, b, rows[:1], rows[:1])[0], abs=1e-4)
    assert found[0] > 0.9 > found[1:].max()


def test_the_network_is_not_used_with_few_cognates_to_learn_from():
    assert trained(*relatives(MILD, 100)).rescorer.trust == 0


def test_a_word_without_glosses_takes_the_meaning_of_its_derivatives_and_compounds():
    words = vocabulary("a", ["kala", "kalastaa", "kultakala", "talo", "talous", "puu"])
    fishing, goldfish, house, economy = np.eye(4, dtype=np.float32)
    senses = SenseVectors.gathered(
        np.array([fishing, goldfish, house, economy]), np.array([1, 2, 3, 4]), 6
    )
    found = with_family_senses(replace(words, meanings=senses)).meanings
    assert found.of(0)[0] == pytest.approx((fishing + goldfish) / np.sqrt(2))
    assert found.of(3).tolist() == [house.tolist()]
    assert len(found.of(5)) == 0
