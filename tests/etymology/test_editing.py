from dataclasses import replace

import pytest

from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.etymology.etymon import Citation, Direction, DonorForm, Etymon, ProtoForm, Role
from core.etymology.sources import Source
from core.review.decisions import Decision
from db.review import decisions
from kinword.actions import StalePageError, perform, submit
from kinword.etymology.actions import SaveEtymon
from kinword.etymology.browsing import EtymonFilter, find_etymons
from kinword.etymology.etymons import bibliography, etymons, save_etymons, undo_save
from kinword.etymology.suggestions import rankings_wanted
from kinword.review.laws import correspondences
from tests.support.etymon_desk import EtymonDesk

GUOLLI, KALA, KUELL, GIRJI = "sme guolli", "fin kala", "sms kue´ll", "sme girji"


@pytest.fixture
def desk(store):
    desk = EtymonDesk(store).load()
    desk.decide(GUOLLI, KALA, proto_form="*kala", citation="SSA")
    desk.decide(GUOLLI, KUELL)
    desk.decide("sme giella", "fin kieli")
    return desk


def verdicts(store):
    return {pair: standing.name for pair, standing in decisions.standing(store).items()}


def test_a_save_implies_its_decisions_happens_once_and_is_undone_whole(desk, store):
    before = verdicts(store), desk.numbered()
    members = (
        *map(desk.member, ("fin käsi", "sme giehta")),
        desk.member("sms ǩiõtt", doubtful=True),
        desk.member("fin kirja", Role.LOAN, base="sme giehta", direction=Direction.LENDER),
        desk.member("sme -laš", Role.DERIVATIVE, base="sme giehta"),
    )
    hand = Etymon(members, 0, (ProtoForm("*käte", "PU"),), (DonorForm("*x", "PG"),), note="Old")
    rejection = Decision(*desk.pair("sme giehta", "fin sää"), Verdict.UNRELATED, "Aili")
    more = {"decisions": [rejection], "sources": [Source("k", "book")]}
    assert [save_etymons(store, [hand], "Aili", uid="1", **more) for _ in "12"] == [True, False]
    assert dict(verdicts(store).items() - before[0].items()) == {
        desk.pair("sme giehta", "fin käsi"): "cognate",
        desk.pair("sme giehta", "sms ǩiõtt"): "unsure",
        desk.pair("fin käsi", "sms ǩiõtt"): "unsure",
        desk.pair("sme giehta", "fin kirja"): "loan",
        desk.pair("sme giehta", "fin sää"): "unrelated",
    }
    saved = desk.etymon("fin käsi")
    assert replace(saved, members=()) == replace(hand, members=(), number=3)
    assert set(saved.members) == set(members)
    undo_save(store, "1")
    assert (verdicts(store), desk.numbered(), bibliography(store)) == (*before, {})
    desk.accept("sme giehta", "fin käsi")
    assert (desk.etymon("fin käsi").number, desk.etymon("fin käsi").note) == (3, "")


def test_a_save_that_shares_a_reflex_extends_that_etymon_and_takes_nothing_away(desk):
    desk.edit("fin kieli", note="Old")
    desk.accept("sme giella", "sms ǩiõll", note="New")
    assert desk.numbered()[2] == "giella kieli ǩiõll"
    assert desk.etymon("fin kieli").note == "Old\n\nNew"
    assert desk.verdict("fin kieli", "sms ǩiõll") == "cognate"


def test_an_import_keeps_unused_numbers_and_adds_no_decision_to_those_it_brings(desk, store):
    members = tuple(map(desk.member, ("fin jää", "sme jiekŋa", "sms jiõŋŋ")))
    brought = [Decision(members[0].word.id, m.word.id, Verdict.COGNATE, "B") for m in members[1:]]
    given = [Etymon(members, 40), Etymon((desk.member(GIRJI),), 1)]
    save_etymons(store, given, "Aili", uid="1", decisions=brought)
    assert list(desk.numbered()) == [1, 2, 40, 41]
    assert desk.verdict("sme jiekŋa", "sms jiõŋŋ") is None
    assert not save_etymons(store, given, "Aili", uid="2")


@pytest.mark.parametrize("verdict", ["unrelated", "loan"])
@pytest.mark.parametrize("against", ["sme giehta", "fin kieli"], ids=["itself", "its etymon"])
def test_a_member_that_contradicts_a_decision_changes_nothing(desk, store, verdict, against):
    desk.decide("sme giehta", "fin kieli")
    desk.decide(against, KUELL, verdict, author="Biret")
    before = decisions.revision(store), list(etymons(store))
    with pytest.raises(KinwordError, match=rf"kue´ll.*: {verdict} \(Biret\)"):
        desk.accept(GUOLLI, KALA, "sme giehta", note="Lost")
    assert (decisions.revision(store), list(etymons(store))) == before


@pytest.mark.parametrize(
    ("role", "details", "verdict"),
    [
        (Role.REFLEX, {"doubtful": True}, "unsure"),
        (Role.DERIVATIVE, {"base": GUOLLI}, None),
        (Role.LOAN, {"base": GUOLLI, "direction": Direction.BORROWER, "stratum": "Old"}, "loan"),
    ],
)
def test_a_new_role_revises_ones_own_decisions_but_not_a_colleagues(desk, role, details, verdict):
    member = desk.member(KALA, role, **details)
    with pytest.raises(KinwordError, match="Aili"):
        desk.edit(GUOLLI, member, author="Biret")
    desk.edit(GUOLLI, member)
    assert (desk.verdict(GUOLLI, KALA), member in desk.etymon(GUOLLI).members) == (verdict, True)
    assert [b.language for _, b in correspondences(desk.store, "sme", "fin").pairs] == ["fin"]
    desk.edit(GUOLLI, desk.member(KALA))
    assert desk.verdict(GUOLLI, KALA) == desk.verdict(KUELL, KALA) == "cognate"


@pytest.mark.parametrize(("verdict", "doubts"), [("cognate", [False]), ("unrelated", [])])
def test_a_later_decision_ends_a_doubt(desk, verdict, doubts):
    desk.accept("sme giella", desk.member("sms ǩiõll", doubtful=True))
    desk.decide("sme giella", "sms ǩiõll", verdict)
    members = desk.etymon("fin kieli").members
    assert [member.doubtful for member in members if member.word.language == "sms"] == doubts


@pytest.mark.parametrize(("author", "verdict"), [("Aili", "unrelated"), ("Biret", "disputed")])
def test_taking_out_the_word_that_joined_the_others_leaves_them_together(desk, author, verdict):
    before, uid = desk.numbered(), desk.edit(KALA, without=[GUOLLI], author=author)
    assert (desk.numbered()[1], desk.verdict(GUOLLI, KALA)) == ("kala kue´ll", verdict)
    undo_save(desk.store, uid)
    assert desk.numbered() == before


def test_the_words_that_are_kept_keep_the_number_and_notes_even_if_more_leave(desk):
    leaving = [KALA, "fin *kala", "fin NA"]
    for word in leaving[1:]:
        desk.decide(KALA, word)
    uid = desk.edit(GUOLLI, without=leaving, note="Sami")
    assert [(e.number, e.note) for e in map(desk.etymon, (GUOLLI, KALA))] == [(1, "Sami"), (3, "")]
    undo_save(desk.store, uid)
    assert (desk.etymon(KALA).number, desk.etymon(KALA).merged) == (1, (3,))


def test_what_decisions_cite_shows_until_it_is_edited_away(desk):
    fish = desk.etymon(KALA)
    assert (fish.proto_forms, fish.citations) == ((ProtoForm("*kala"),), (Citation("SSA"),))
    desk.edit(KALA, proto_forms=(ProtoForm("*kala", "PU"),), citations=())
    desk.decide(KALA, KUELL, proto_form="*kuolē")
    assert desk.etymon(KALA).proto_forms == (ProtoForm("*kala", "PU"), ProtoForm("*kuolē"))
    assert not desk.etymon(KALA).citations


def test_one_word_with_a_donor_form_is_an_etymon_before_and_after_a_pair(desk, store):
    desk.accept(GIRJI, donors=(DonorForm("kirja", "Finnic", "book"),))
    alone = desk.etymon(GIRJI)
    decision = desk.decide(GIRJI, "sms jiõŋŋ")
    assert (desk.numbered()[3], desk.etymon(GIRJI).donors) == ("girji jiõŋŋ", alone.donors)
    decisions.undo(store, decision.uid)
    assert desk.etymon(GIRJI) == alone
    removal = desk.edit(GIRJI, without=[GIRJI])
    assert (list(desk.numbered()), etymons(store).waiting) == ([1, 2], [3])
    undo_save(store, removal)
    assert desk.etymon(GIRJI) == alone


def test_an_etymon_that_cannot_be_is_refused(desk):
    with pytest.raises(KinwordError, match="not in doubt"):
        desk.accept(desk.member(GIRJI, doubtful=True))
    with pytest.raises(KinwordError, match="that girji comes from"):
        desk.accept(KALA, desk.member(GIRJI, Role.DERIVATIVE, base="fin kirja"))


def test_neither_a_stale_form_nor_an_old_undo_overwrites_a_later_save(desk, store):
    late = SaveEtymon(replace(desk.etymon(KALA), note="Late"))
    seen, first = late.revision(store), desk.edit(KALA, note="First")
    with pytest.raises(StalePageError, match="last saved by Aili"):
        submit(store, late, uid="1", seen=seen, author="Biret").outcome.result()
    second = perform(store, late, "Biret")
    with pytest.raises(KinwordError, match="saved again"):
        undo_save(store, first)
    perform(store, second.undo)
    assert desk.etymon(KALA).note == "First"


def test_etymons_are_found_by_any_of_their_texts_and_by_what_they_lack(desk, store):
    def found(*args, **options):
        return [etymon.number for etymon in find_etymons(store, *args, **options)]

    desk.edit("fin kieli", note="Also ‘string’")
    assert [found(text) for text in ("kuell", "tongue", "string", "2")] == [[1], [2], [2], [2]]
    assert found(lacking="sms") == found(kind=EtymonFilter.NO_PROTO_FORM) == [2]
    assert [job.subject for job in rankings_wanted(store, desk.etymon("fin kieli"))] == ["fin sms"]


def test_a_save_that_merges_two_etymons_says_so_once(desk, store):
    fish = desk.etymon(KALA)
    joined = SaveEtymon(replace(fish, members=(*fish.members, desk.member("fin kieli"))))
    assert perform(store, joined, "Aili").message == "Etymon 1 is saved. Merged into it: 2."
    noted = SaveEtymon(replace(desk.etymon(KALA), note="Joined"))
    assert perform(store, noted, "Aili").message == "Etymon 1 is saved."
