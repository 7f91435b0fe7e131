from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.cognates.evaluation import is_held_out
from core.cognates.scorer import Label
from core.cognates.verdicts import Verdict, pair_of
from core.etymology.multiple_alignment import align_all, align_proposal
from core.etymology.proposal.sets import Proposal, ProposedRow, ProposedWord
from core.etymology.sets import cognate_sets, unlike_words
from core.lexicon.entries import Word
from core.review.decisions import Standing

SIGNS = {"=": Verdict.COGNATE, "~": Verdict.LOAN, "/": Verdict.UNRELATED, "?": None}


def sets_of(*lines):
    """From lines such as `sme:guolli = fin:kala`."""
    words, standings = {}, {}
    for line in lines:
        a, sign, b = line.split()
        for name in (a, b):
            words.setdefault(name, Word(len(words) + 1, name[:3], name[4:], name[4:]))
        standings[pair_of(words[a].id, words[b].id)] = Standing(SIGNS[sign], ())
    return cognate_sets(standings, {word.id: word for word in words.values()}), standings


def spellings(cognates):
    return [word.spelling for word in cognates.words]


def test_pairs_chain_into_a_set():
    [found], _ = sets_of("sme:guolli = fin:kala", "fin:kala = sms:kueʹll")
    assert spellings(found) == ["kala", "guolli", "kueʹll"]
    assert not found.conflicts


@pytest.mark.parametrize("sign", "/~")
def test_a_contradicted_chain_is_a_conflict(sign):
    chain = "sme:guolli = fin:kala", "fin:kala = sms:kueʹll"
    [found], _ = sets_of(*chain, f"sme:guolli {sign} sms:kueʹll")
    assert found.conflicts == ((1, 3),)


def test_neither_a_loan_nor_a_dispute_joins_two_sets():
    sami, finnic = "sme:girji = sms:ǩeʹrjj", "fin:kirja = est:kiri"
    found, _ = sets_of(sami, finnic, "sme:girji ~ fin:kirja", "sms:ǩeʹrjj ? est:kiri")
    assert [(len(s.words), s.loans) for s in found] == [(2, ((1, 3),))] * 2


@pytest.mark.parametrize(
    ("compound", "first", "second"),
    [
        ("sme:jiekŋamearra", "fin:jää", "fin:meri"),
        ("fin:jäämeri", "sme:jiekŋa", "sme:mearra"),
        ("fin:käsikirja", "sme:giehta", "sms:ǩeʹrjj"),
        ("sme:guollečalbmi", "fin:kala", "fin:silmä"),
    ],
)
def test_a_compound_is_in_the_set_of_each_part(compound, first, second):
    found, _ = sets_of(f"{compound} = {first}", f"{compound} = {second}")
    assert [s.ids for s in found] == [{1, 2}, {1, 3}]
    assert [s.compounds for s in found] == [{1}, {1}]


def test_a_compound_whose_parts_sound_alike_is_at_least_pointed_out():
    found, _ = sets_of("fin:kalakieli = sme:guolli", "fin:kalakieli = sme:giella")
    assert len(found) == 2 or unlike_words(found[0].words)


def test_a_derivative_is_no_compound():
    [found], _ = sets_of("sme:guolástit = fin:kalastaa", "sme:guolástit = fin:kala")
    assert not unlike_words(found.words)


def test_a_fifth_of_the_sets_is_held_out_whole_whatever_the_ids():
    def word(language, number):
        return Word(number, language, f"w{number}", f"w{number}")

    labels = [
        Label(word(a, n), word(b, n + (verdict is Verdict.UNRELATED)), verdict)
        for n in range(1000)
        for a, b, verdict in [
            ("sme", "fin", Verdict.COGNATE),
            ("sms", "sme", Verdict.LOAN),
            ("fin", "sms", Verdict.UNRELATED),
        ]
    ]
    held = is_held_out(labels)
    assert held[0::3] == held[1::3] == held[2::3]
    assert 0.16 < sum(held) / len(held) < 0.24
    elsewhere = [Label(replace(x.b, id=0), replace(x.a, id=0), x.verdict) for x in labels[::-1]]
    assert is_held_out(elsewhere) == held[::-1]


def test_like_sounds_share_a_column_across_scripts():
    columns = list(zip(*align_all(["čalbmi", "silmä", "čâʹlmm", "сельме"]), strict=True))
    assert {("č", "s", "č", "с"), ("l", "l", "l", "л"), ("m", "m", "mm", "м")} <= set(columns)


def test_a_proposal_and_its_alternatives_are_aligned_in_the_units_given():
    units = {1: ["h", "ä", "rg"], 2: ["h", "ä", "rk", "ä"], 3: ["ä", "rk", "i"]}
    ox, best, other = (ProposedWord(Word(n, "olo", "", "".join(u)), 0.9) for n, u in units.items())
    proposal = Proposal((ProposedRow(ox), ProposedRow(best, (other,))))
    rows = align_proposal(proposal, lambda word: units[word.id])
    assert rows == {1: [*units[1], ""], 2: units[2], 3: ["", *units[3]]}


@given(st.lists(st.text("aáäklmšʹ -ко̄", min_size=1, max_size=8), min_size=1, max_size=6))
def test_an_alignment_keeps_every_word_and_has_no_empty_column(words):
    rows = align_all(words)
    assert ["".join(row) for row in rows] == words
    assert all(any(column) for column in zip(*rows, strict=True))
