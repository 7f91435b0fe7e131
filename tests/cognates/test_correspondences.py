import random
from itertools import product

from core.cognates.correspondences import (
    Correspondence,
    Correspondences,
    WordPosition,
    correspondences_in,
)
from core.cognates.ranker.learning import shipped_weights
from core.cognates.ranker.unit_alignment import align_in_units
from core.cognates.scorer import Vocabulary
from core.lexicon.entries import Word
from db.review import decisions
from kinword.review.laws import sound_laws
from tests.support.workbench import Workbench

PAIRS = "guolli:kala guolli:kala giella:kieli giehta:käsi gullat:kuulla guoddit:kantaa gáfe:hypsy"
FRAMES = list(product("kmpt", "lnrs"))


def rows_of(spellings):
    a, b = (Vocabulary("", [Word(0, "", "", pair[side]) for pair in spellings]) for side in (0, 1))
    return list(map(correspondences_in, align_in_units(shipped_weights(), a, b, spellings)))


def counted(spellings):
    pairs = [(Word(1, "fin", a, a), Word(2, "sme", b, b)) for a, b in spellings]
    return Correspondences(pairs, rows_of(spellings))


def test_diphthongs_and_clusters_are_units_and_endings_stand_apart():
    spellings = [(f"{x}uohkat", f"{x}okella") for x in "jlmp"]
    assert rows_of(spellings)[0] == (
        (WordPosition.INITIAL, "j", "j"),
        (WordPosition.FIRST_VOWEL, "uo", "o"),
        (WordPosition.MEDIAL, "hk", "k"),
        (WordPosition.ENDING, "at", "ella"),
    )


def test_a_law_has_its_support_and_its_exceptions():
    table = counted([tuple(pair.split(":")) for pair in PAIRS.split()])
    law = table.laws()[0]
    assert law.sounds == Correspondence(WordPosition.INITIAL, "g", "k")
    assert (len(law.support), table.share(law.sounds), law.where) == (6, 6 / 7, "")
    assert [(other.b, b.spelling) for other, (_, b) in law.exceptions] == [("h", "hypsy")]
    worst, *_, best = table.least_regular(7)
    assert (worst.pair[0].spelling, best.pair[0].spelling) == ("gáfe", "guolli")


def test_counterparts_that_a_condition_tells_apart_are_not_each_others_exceptions():
    close = [(f"{x}e{y}i", f"{x}a{y}a") for x, y in FRAMES[::2][1:]]
    wide = [(f"{x}e{y}{'aä'[x < 'p']}", f"{x}ea{y}a") for x, y in product("kmptv", "nsl")]
    table = counted([*close, *wide, ("veli", "vola")])
    conditioned, elsewhere = table.laws(WordPosition.FIRST_VOWEL)
    assert (str(conditioned.sounds), conditioned.exceptions) == ("e : ea", [])
    assert conditioned.where == "if Finnish has an open vowel in the next syllable"
    assert str(elsewhere) == "first vowel e : a elsewhere"
    assert [a.spelling for _, (a, _) in elsewhere.exceptions] == ["veli"]


def test_one_roots_derivatives_make_no_condition():
    family = [(f"kedi{x}{y}", f"kodi{x}{y}") for x, y in product("lnr", "aiu")]
    table = counted([*family, *((f"{x}e{y}i", f"{x}a{y}i") for x, y in FRAMES)])
    assert [str(law) for law in table.laws(WordPosition.FIRST_VOWEL)] == ["first vowel e : a"]


def test_free_variation_gets_no_condition():
    choose, words = random.Random(0).choice, list(product(FRAMES, "aiou"))
    for _ in range(5):
        spellings = [(f"{x}e{y}{v}", f"{x}{choose('ai')}{y}{v}") for (x, y), v in words]
        [law] = counted(spellings).laws(WordPosition.FIRST_VOWEL)
        assert not law.conditions


def test_laws_are_listed_as_they_stood_at_a_decision(store):
    bench = Workbench(store).load()
    bench.decide("sme guolli", "fin kala")
    before = decisions.revision(store)
    bench.decide("sme giella", "fin kieli")
    assert "initial g : k" in map(str, sound_laws(store, "sme", "fin"))
    assert sound_laws(store, "sme", "fin", upto=before) == []
    assert sound_laws(store, "fin", "sme", upto=before + 1) == sound_laws(store, "fin", "sme")
