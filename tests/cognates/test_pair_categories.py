import numpy as np
import pytest

from core.cognates.pair_categories import Routine, categorise_pairs
from core.cognates.scorer import Vocabulary
from core.lexicon.entries import Gloss, Word


def kinds(first, second, gloss=""):
    """The kind of each row's pair. Words past the end of the shorter list are only listed."""
    a, b = (
        Vocabulary(code, [Word(0, code, w, w, glosses=(Gloss(gloss, "fin"),)) for w in words])
        for code, words in (("a", first), ("b", second))
    )
    rows = np.arange(min(len(first), len(second)), dtype=np.int32)
    return categorise_pairs(a, b, rows, rows).tolist()


@pytest.mark.parametrize(
    ("first", "second", "gloss", "expected"),
    [
        (["guolli"], "kueʹll", "kala", Routine.NO),
        (["aktiivvalaš"], "aktiivlaž", "aktiivinen", Routine.LOAN),
        (["narkotihkka"], "narkotikk", "huume", Routine.LOAN),
        (["dráma"], "draamm", "draama", Routine.LOAN),
        (["namma"], "nõmm", "nimi", Routine.NO),
        (["goddeloddi", "loddi"], "kåddlådd", "", Routine.COMPOUND),
        (["vuoigatvuohta"], "vuõiggâdvuõtt", "", Routine.COMPOUND),
        (["Anár"], "Aanar", "", Routine.NAME),
    ],
)
def test_loans_compounds_and_names_are_told_from_roots(first, second, gloss, expected):
    assert kinds(first, [second], gloss) == [expected]


def test_close_relatives_are_not_all_taken_for_loans():
    words = [f"{first}alama{last}a" for first in "ptksm" for last in "nlrv"]
    assert set(kinds(words, words)) == {Routine.NO}
