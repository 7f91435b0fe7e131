"""Growing sets from a few links that are written out here."""

from collections import defaultdict

import numpy as np
import pytest

from core.cognates.verdicts import Verdict, pair_of
from core.etymology.proposal.constraints import Constraints
from core.etymology.proposal.links import LinkGraph, Links
from core.etymology.proposal.roots import RootProposer
from core.lexicon.entries import Word
from core.review.decisions import Standing

SPELLINGS = {
    "fin": "kala kalastaa kuola lohi",
    "sme": "guolli guolástit guolbba guollelohti lohti",
    "smn": "kyeli kyelbi kuálástiđ kyelilodde lodde",
    "sms": "kueʹll",
}
LISTED = [(code, spelling) for code, own in SPELLINGS.items() for spelling in own.split()]
WORDS = {n: Word(n, code, spelling, spelling) for n, (code, spelling) in enumerate(LISTED, 1)}
IDS = {word.spelling: word.id for word in WORDS.values()}
FISH = [
    ("guolli", "kyeli", 0.95),
    ("kala", "guolli", 0.8),
    ("kala", "kyeli", 0.7),
    ("kuola", "guolli", 0.6),
    ("kuola", "kyeli", 0.5),
]


def proposed(links, *, together=(), apart=None, **options):
    """Shorter words are more like roots. Pairs with kala are loans with a probability of 0.2."""
    parts = defaultdict(list)
    for a, b, probability in links:
        row = IDS[a], IDS[b], probability, 0.2 if a == "kala" else np.nan, -len(a + b) / 4
        parts[WORDS[IDS[a]].language, WORDS[IDS[b]].language].append(row)
    graph = LinkGraph([Links(*map(np.array, zip(*x, strict=True))) for x in parts.values()], WORDS)
    sets = [frozenset(IDS[word] for word in words.split()) for words in together]
    standings = {pair_of(IDS[a], IDS[b]): Standing(v, ()) for (a, b), v in (apart or {}).items()}
    return list(RootProposer(graph).proposals(Constraints.of(sets, standings), WORDS, **options))


def spelt(proposals):
    return [" ".join(row.best.word.spelling for row in found.rows) for found in proposals]


def test_a_row_has_its_probability_loan_probability_and_alternatives():
    [fish] = proposed(FISH)
    assert spelt([fish]) == ["kala guolli kyeli"]
    finnish = fish.rows[0]
    assert (finnish.best.probability, finnish.best.loan) == pytest.approx((0.76, 0.2))
    assert [(x.word.spelling, x.loan) for x in finnish.alternatives] == [("kuola", None)]


@pytest.mark.parametrize("verdict", [Verdict.UNRELATED, Verdict.LOAN, Verdict.UNSURE, None])
def test_a_word_decided_against_one_member_is_not_proposed_through_another(verdict):
    found = proposed(FISH, together=["guolli kyeli"], apart={("kala", "kyeli"): verdict})
    assert spelt(found) == ["kuola guolli kyeli"]
    assert [row.is_confirmed for row in found[0].rows] == [False, True, True]
    assert not found[0].rows[0].alternatives


def test_a_confirmed_set_is_kept_whole_and_gains_only_languages_that_it_lacks():
    sets = ["lohi guolli kueʹll", "lohti lodde"]
    assert spelt(proposed(FISH, together=sets)) == ["lohi guolli kyeli kueʹll", "lohti lodde"]
    assert len(proposed(FISH, together=sets, only_open=True)) == 1


def test_a_link_to_one_member_is_enough_only_until_the_others_are_compared():
    assert spelt(proposed(FISH[:2])) == ["kala guolli kyeli"]
    assert spelt(proposed([*FISH[:2], ("lohi", "lodde", 0.1)])) == ["guolli kyeli"]


def test_derivatives_go_with_their_root_and_form_their_own_sets_last():
    others = [("guolbba", "kyelbi", 0.9), ("guollelohti", "kyelilodde", 0.6)]
    found = proposed([*FISH, ("kalastaa", "guolástit", 0.99), ("lohti", "lodde", 0.9), *others])
    derivatives = [[word.spelling for word in row.best.derivatives] for row in found[0].rows]
    assert derivatives == [["kalastaa"], ["guolástit"], []]
    assert spelt(found)[-1] == "kalastaa guolástit"
