import pytest

from core.cognates.ranker.units import UnitInventory
from tests.support.ranker_languages import trained, vocabulary

ONSETS = {"tj": "č", "nj": "nj", "b": "p", "s": "s", "l": "l"}
VOWELS = {"uo": "uõ", "a": "õ", "ie": "iâ"}
MEDIALS = {"hk": "kk", "ll": "ll", "rv": "rv", "m": "m"}
PAIRS = [
    (c + v + m + ending, ONSETS[c] + VOWELS[v] + MEDIALS[m] + other)
    for c in ONSETS
    for v in VOWELS
    for m in MEDIALS
    for ending, other in (("edh", "âd"), ("e", ""))
]


@pytest.fixture(scope="module")
def align():
    a, b = (vocabulary(code, [pair[n] for pair in PAIRS]) for n, code in enumerate("ab"))
    model = trained(a, b)
    return lambda *spellings: model.align(a, b, spellings)


def test_digraphs_diphthongs_and_clusters_are_aligned_whole(align):
    [columns] = align(("tjuohkedh", "čuõkkâd"))
    assert [(c.a, c.b) for c in columns[:3]] == [("tj", "č"), ("uo", "uõ"), ("hk", "kk")]


def test_the_ending_is_marked(align):
    verb, noun = align(("njalledh", "njõllâd"), ("Njalle", "njõll"))
    assert [(c.a, c.b) for c in verb if c.is_ending] == [("e", "â"), ("dh", "d")]
    assert [(c.a, c.b) for c in noun if c.is_ending] == [("e", "")]


def test_no_pairs_have_no_alignments(align):
    assert align() == []


def test_a_cluster_that_the_language_lacks_falls_into_known_ones():
    inventory = UnitInventory.of([spelling for spelling, _ in PAIRS])
    assert inventory.split("tjuohkrve") == ["tj", "uo", "hk", "rv", "e"]
    assert (inventory.stem("tjuohkedh"), inventory.stem("tjuo")) == ("tjuohk", "tjuo")
