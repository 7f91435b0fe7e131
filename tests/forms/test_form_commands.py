"""`kinword project`, `inflect` and `parallel`."""

import pytest

from db import runs
from db.lexicon import words
from db.review.suggestions import suggested_pairs
from tests.support.invented_forms import (
    MISSING,
    STEMS,
    UNCONFIRMED,
    cognate,
    load_sisters,
    rows,
    tsv,
)


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_project_says_which_forms_are_attested_and_adds_none(store, kinword, file):
    load_sisters(store)
    before = words.words(store, "sms")
    asked = file("words.txt", f"{STEMS[0]}\n\n{UNCONFIRMED}\n{MISSING}\n{'a' * 300}\n")
    result = kinword("project", "sme", "sms", "--words", asked, "--top", 3)
    first = [(r["word"], r["form"], r["attested"]) for r in result.rows if r["rank"] == "1"]
    assert first == [
        (STEMS[0], cognate(STEMS[0]), "yes"),
        (UNCONFIRMED, cognate(UNCONFIRMED), "yes"),
        (MISSING, cognate(MISSING), "no"),
    ]
    assert result.rows[0]["probability"] == "1.0000"
    assert "words.txt, line 5" in result.err
    assert words.words(store, "sms") == before


def test_project_reuses_its_model_and_remakes_a_damaged_one(store, kinword, file):
    load_sisters(store)
    command = "project", "sme", "sms", "--words", file("words.txt", MISSING)
    first = kinword(*command)
    assert kinword(*command).err == first.err
    run = runs.active(store, "projection", "sme-sms")
    (store.run_folder(run.id) / "forms.safetensors").write_bytes(b"damaged")
    again = kinword(*command)
    assert again.out == first.out and again.err != first.err


def test_project_needs_confirmed_pairs(store, kinword, file):
    load_sisters(store, confirmed=3)
    result = kinword("project", "sme", "sms", "--words", file("words.txt", "kalo"), status=1)
    assert "at least 10 confirmed cognate pairs" in result.err and "has 3" in result.err


def test_inflect_fills_only_the_empty_forms_and_marks_them(kinword, file):
    train = file(
        "train", tsv((a.replace("r", "r’"), b.replace("r", "r’"), t) for a, b, t in rows())
    )
    asked = "r’oppo\t\tsg;GEN;N\nr’oppo\todd\tN;NOM;PL\nr’oppo\t\tN;VOC;SG\nbroken row\n"
    command = "inflect", file("asked", asked), "--train", train
    result = kinword(*command)
    assert result.out.splitlines()[:2] == ["r’oppo\tr’opon\tsg;GEN;N", "r’oppo\todd\tN;NOM;PL"]
    assert "asked, row 3: No example has the tags N;VOC;SG" in result.err
    assert "asked, row 4: It has no tags." in result.err
    statuses = [row["status"] for row in kinword(*command, "--details").rows]
    assert statuses[1:] == ["known", "doubtful"] and statuses[0] != "known"


def test_inflect_works_from_a_related_language_alone(kinword, file):
    result = kinword(
        "inflect", file("asked", "tomo\tN;GEN;PL"), "--related", file("r", tsv(rows()))
    )
    assert result.out == "tomo\ttomolon\tN;GEN;PL\n"
    assert "1 of them doubtful" in result.err


@pytest.mark.parametrize(
    ("count", "system", "message"),
    [
        (4, "default", "at least 10 forms"),
        (20, "magic", 'no system "magic"'),
        (20, "no-projection", "Give --related FILE"),
    ],
)
def test_inflect_says_what_it_lacks(kinword, file, count, system, message):
    asked, train = file("asked", "tomo\t\tN;GEN;PL"), file("train", tsv(rows(count)))
    assert message in kinword("inflect", asked, "--train", train, "--system", system, status=1).err


def test_parallel_sends_pairs_of_headwords_to_review_once(store, kinword, file):
    load_sisters(store)
    word = next(word for word in STEMS[:60] if len(word) == 5 and word[0] != "s")
    texts = file("a", f"{word}\nnouns\n\n\n"), file("b", f"{cognate(word)}\nnoums")
    for _ in range(2):
        assert len(kinword("parallel", *texts, "--suggest", "sme", "sms").rows) == 2
    ((a, b),) = suggested_pairs(store, "sms", "sme")
    found = words.words_by_id(store, [a, b])
    assert (found[a].headword, found[b].headword) == (cognate(word), word)


def test_parallel_counts_decided_pairs_apart(store, kinword, file):
    load_sisters(store)
    word = next(word for word in STEMS[:40] if len(word) == 5 and word[0] != "s")
    said = kinword("parallel", file("a", word), file("b", cognate(word)), "--suggest", "sme", "sms")
    assert "wait in Review: 0. Decided already: 1." in said.err
