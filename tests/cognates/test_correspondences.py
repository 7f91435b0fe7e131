from core.cognates.correspondences import (
    Correspondence,
    Correspondences,
    WordPosition,
    correspondences_in,
)
from core.lexicon.entries import Word

PAIRS = "guolli:kala guolli:kala giella:kieli giehta:käsi gullat:kuulla guoddit:kantaa gáfe:hypsy"


def counted():
    pairs = (pair.split(":") for pair in PAIRS.split())
    return Correspondences([(Word(1, "sme", a, a), Word(2, "fin", b, b)) for a, b in pairs])


def test_diphthongs_and_clusters_are_compared_whole():
    assert correspondences_in("Juohka", "joki") == (
        (WordPosition.INITIAL, "j", "j"),
        (WordPosition.FIRST_VOWEL, "uo", "o"),
        (WordPosition.MEDIAL, "hk", "k"),
        (WordPosition.LATER_VOWEL, "a", "i"),
    )
    assert correspondences_in("mannat", "mennä")[-1] == (WordPosition.FINAL, "t", "")


def test_a_correspondence_has_its_support_and_its_exceptions():
    table, regular = counted(), Correspondence(WordPosition.INITIAL, "g", "k")
    assert next(iter(table.support)) == regular
    assert table.share(regular) == 6 / 7
    assert [(other.b, b.spelling) for other, (_, b) in table.exceptions(regular)] == [
        ("h", "hypsy")
    ]


def test_the_pair_that_no_other_supports_is_the_least_regular():
    worst, *_, best = counted().least_regular(7)
    assert (worst.pair[0].spelling, best.pair[0].spelling) == ("gáfe", "guolli")
