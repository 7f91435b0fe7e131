"""Predicted members, proto-forms and flags, on etymons of three invented languages."""

from dataclasses import replace
from itertools import product

import pytest

from core.cognates.verdicts import Verdict
from core.etymology.etymon import Etymon, Member, ProtoForm
from core.io.files import File
from core.review.decisions import Decision
from db.lexicon import words
from kinword.etymology.etymons import etymons, save_etymons
from kinword.forms.accepting import accept
from kinword.forms.etymon_predictions import irregular_reflexes, keep_trained, predicted_members
from kinword.forms.reflex_models import ReflexJob, reflexes_of
from kinword.lexicon.importing import import_files

_MIDDLES = product("aue", ["l", "m", "pp", "r", "st", "v", "kt", "d"], "ao")
ROOTS = ["knsvm"[number % 5] + "".join(rest) for number, rest in enumerate(_MIDDLES)]
NEW, ODD = "nukko", "vyrtty"


def reflexes(root):
    """sme has lost the last vowel, and smn the first consonant. Only sms has both."""
    return {"sme": root[:-1] + "i", "smn": "h" + root[1:], "sms": root.replace("u", "õ")}


def word(store, language, spelling):
    return next(own for own in words.words(store, language) if own.spelling == spelling)


def save(store, *sets):
    """Each set has spellings by language, and perhaps a proto-form under PS."""
    given = [
        Etymon(
            tuple(Member(word(store, *pair)) for pair in own.items() if pair[0] != "PS"),
            proto_forms=(ProtoForm(own["PS"], "PS"),) if "PS" in own else (),
        )
        for own in sets
    ]
    save_etymons(store, given, "Aili", uid=repr(sets))
    return etymons(store).with_reflexes(given[-1].ids)


def train(store, *targets):
    for run in keep_trained(store):
        if run.subject in targets:
            ReflexJob.of_subject(run.subject).execute(store, run.id)


@pytest.fixture
def sets(store):
    """Etymons that share no word, with the dictionaries that have theirs and a few more."""
    found = [reflexes(root) | {"PS": f"*{root}"} for root in (NEW, *ROOTS)]
    for language in reflexes(NEW):
        listed = ["word", ODD, *(own[language] for own in found)]
        import_files(store, [File(f"{language}.tsv", "\n".join(listed).encode())], language)
    return found[1:]


def save_new(store):
    return save(store, {"sme": "nukki", "smn": "hukko"})


def test_missing_members_and_proto_forms_come_from_all_the_others(store, sets):
    save(store, *sets)
    etymon = save_new(store)
    assert predicted_members(store, etymon) == []
    train(store, "*PS", "sms")
    proto, skolt = predicted_members(store, etymon)
    assert (proto.level, proto.best.form, proto.matches) == ("PS", NEW, [])
    assert (skolt.level, skolt.matches[0][0]) == (None, word(store, "sms", "nõkko"))
    assert irregular_reflexes(store, etymon) == []
    rejection = Decision(skolt.matches[0][0].id, etymon.reflexes[0].id, Verdict.UNRELATED, "Aili")
    save_etymons(store, [], "Aili", uid="no", decisions=[rejection])
    assert predicted_members(store, etymon)[1].matches == []


def test_project_uses_the_words_other_cognates(store, sets, kinword, tmp_path):
    save(store, *sets)
    save_new(store)
    (tmp_path / "words.txt").write_text("hukko\n", encoding="utf-8")
    [row] = kinword("project", "smn", "sms", "--words", tmp_path / "words.txt", "--top", 1).rows
    assert (row["form"], ReflexJob("sms").active(store).state) == ("nõkko", "done")


@pytest.mark.parametrize("is_learned", [True, False])
def test_a_reflex_that_does_not_follow_is_flagged_even_if_it_was_learned(store, sets, is_learned):
    save(store, *sets)
    odd = {"sme": "nukki", "smn": "hukko", "sms": ODD}
    if is_learned:
        save(store, odd)
    train(store, "sms")
    flags = {
        word.spelling: expected for word, expected in irregular_reflexes(store, save(store, odd))
    }
    assert flags[ODD] == "nõkko"


def test_models_wait_for_enough_etymons_and_not_every_edit_retrains_them(store, sets):
    save(store, *sets[:9])
    assert keep_trained(store) == []
    save(store, *sets[9:15])
    train(store, "sms")
    for own, is_due in ((sets[15], False), (sets[16], True)):
        save(store, own)
        assert ReflexJob("sms").queue_if_stale(store).is_unfinished == is_due


def test_a_damaged_model_is_trained_again_unasked(store, sets):
    etymon, job = save(store, *sets[:10]), ReflexJob("sms")
    run = job.run_now(store)
    (store.run_folder(run.id) / "expected.parquet").write_bytes(b"damaged")
    assert irregular_reflexes(store, etymon) == []
    assert job.queue_if_stale(store).is_unfinished


def test_neither_predictions_nor_doubtful_words_are_evidence(store, sets):
    accept(store, "sms", [("nõkk", None)])
    etymon = save(store, {"sme": "nukki", "sms": "nõkk"})
    doubtful = Member(word(store, "smn", "hukko"), doubtful=True)
    assert reflexes_of(replace(etymon, members=(*etymon.members, doubtful))) == {"sme": "nukki"}
