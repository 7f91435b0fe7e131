from contextlib import closing
from dataclasses import replace
from datetime import datetime
from operator import attrgetter

import pytest

from core.io.files import File
from core.io.times import read_times
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.actions import perform
from kinword.review.actions import ImportDecisions
from kinword.review.importing import import_labels
from kinword.review.state import review_state
from tests.support.workbench import Workbench

HEADER = "lang_a\tword_a\tlang_b\tword_b\tverdict"
FISH = "sme guolli", "fin kala"
SAID = attrgetter("author", "verdict", "note", "citation", "proto_form", "donor", "settles")
SIX = "word\thomonym\tgloss\nkuusi\t1\tsix\nkuusi\t2\tspruce\n"


@pytest.fixture
def bench(store):
    return Workbench(store).load()


@pytest.fixture
def labels(kinword, tmp_path):
    def run(text, *options, status=0):
        (tmp_path / "labels.csv").write_text(text, encoding="utf-8")
        return kinword("labels", tmp_path / "labels.csv", *options, status=status).err

    return run


def test_importing_twice_adds_nothing(bench, store, labels):
    text = f"{HEADER}\nsme\tguolli\tfin\tkala\tunsure\nfin\tkala\tsme\tguolli\tcognate\n"
    assert "row 2: The same pair has another verdict" in labels(text)
    assert "added: 0. Already known: 1" in labels(text)
    assert (decisions.revision(store), bench.verdict(*FISH)) == (1, "cognate")


def test_a_file_as_a_spreadsheet_saves_it(bench, labels):
    labels(
        "My list\n\nLang A;Word A;Lang B;Word B;Verdict\r\nNorth Sami;guolli ;sms;kue’ll;Loan\r\n"
    )
    assert bench.verdict("sme guolli", "sms kue´ll") == "loan"


def test_bad_rows_are_named_and_the_rest_is_kept(bench, store, labels):
    bench.add("six.tsv", SIX, "fin")
    rows = ["fin\tnope\tcognate", "fin\tkuusi\tloan", "fin\tkala\tperhaps", "sme\tguolli\tloan"]
    said = labels("\nsme\tguolli\t".join([HEADER, *rows, "fin\tkala\tcognate"]))
    for cause in ('2: "nope" is not', '3: "kuusi" is 2', '4: "perhaps" is not', "5: Both sides"):
        assert f"labels.csv, row {cause}" in said
    assert decisions.revision(store) == 1


def test_a_file_with_no_usable_row_fails(bench, labels):
    assert "No row" in labels(f"{HEADER}\nsme\tx\tfin\ty\tloan\n", status=1)
    assert "no header row" in labels("guolli\tkala\n", status=1)


def test_an_old_export_does_not_overwrite_a_newer_verdict(bench, labels):
    bench.decide(*FISH, "loan")
    row = "sme\tguolli\tfin\tkala\tcognate\t2001-02-03T04:05:06Z"
    assert "Aili has since" in labels(f"{HEADER}\ttime\n{row}\n", "--author", "Aili", status=1)
    assert bench.verdict(*FISH) == "loan"


@pytest.mark.parametrize(
    "cells",
    [
        ["2025-04-03T02:00+02:00"],
        ["3.4.2025"],
        ["45750"],
        ["45750,0", "45751.5"],
        ["03/04/2025", "31/03/2025 14:05"],
        ["4/3/2025", "3/31/2025"],
        ["April 3, 2025"],
    ],
)
def test_a_date_is_read_where_its_column_settles_it(cells):
    assert read_times(cells)[cells[0]] == datetime(2025, 4, 3)


def test_an_ambiguous_date_is_reported_and_the_decision_kept(bench, labels):
    said = labels(f"{HEADER}\tdate\nsme\tguolli\tfin\tkala\tcognate\t03/04/2025\n")
    assert 'row 2: The time "03/04/2025" is unclear' in said
    assert bench.verdict(*FISH) == "cognate"


def test_an_import_is_undone_in_one_step_and_can_be_made_again(bench, store):
    file = File(
        "labels.tsv", f"{HEADER}\ttime\nsme\tguolli\tfin\tkala\tcognate\t3.4.2025\n".encode()
    )
    decisions.undo_batch(store, import_labels(store, file).batch)
    assert bench.verdict(*FISH) is None
    assert import_labels(store, file).added == 1


def comparable(store):
    """Each standing with its decisions, naming words by what they are and not by id."""
    pairs = review_state(store).standings
    found = words.words_by_id(store, {word for pair in pairs for word in pair})
    name = {id_: replace(word, id=0) for id_, word in found.items()}
    return {
        frozenset(name[word] for word in pair): [
            standing.name,
            *(
                (SAID(d), name.get(d.borrower), d.time.replace(microsecond=0))
                for d in standing.decisions
            ),
        ]
        for pair, standing in pairs.items()
    }


@pytest.mark.parametrize("kind", ["tsv", "xlsx"])
def test_decisions_come_out_the_same_in_a_store_with_other_ids(
    bench, store, kinword, tmp_path, kind
):
    others = {"six.tsv": SIX, "trees.tsv": "word\thomonym\tgloss\nkuusi\t1\tfir\nkuusi\t2\t6\n"}
    for name, text in others.items():
        bench.add(name, text, "fin")
    bench.decide(*FISH, note=' "Old",\tand\r\nso on ', citation="SSA 1: 282", proto_form="*kala")
    bench.decide(*FISH, "unrelated", "Biret Ánne")
    bench.decide("sme girji", "fin kirja", "loan", borrower=bench.id("sme girji"))
    bench.decide("sme mearra", "fin meri", "loan", donor="Baltic")
    bench.decide("sme mearra", "fin meri", "cognate", "Biret Ánne", settles=True)
    bench.decide("sme jiekŋa", "fin jää", "loan")
    bench.decide("sme jiekŋa", "fin jää", "unrelated", "Biret Ánne")
    bench.decide("sme jiekŋa", "fin jää", "cognate", "Biret Ánne", settles=True)
    bench.decide("sme jiekŋa", "fin jää", "loan", citation="Added after the ruling")
    bench.decide("sme -laš", "fin *kala", "unsure", note="=1+1")
    bench.decide("sms kue´ll", "fin NA", "unrelated")
    bench.decide("sme giella", "fin kuusi", "unrelated")
    decisions.undo(store, bench.decide("sme giehta", "fin käsi").uid)
    path = tmp_path / f"out.{kind}"
    kinword("export", kind, path)

    with closing(Store.open(tmp_path / "elsewhere")) as elsewhere:
        there = Workbench(elsewhere).load(["sms", "fin", "sme"])
        for name in reversed(others):
            there.add(name, others[name], "fin")
        assert import_labels(elsewhere, File.read(path)).problems == []
        assert comparable(elsewhere) == comparable(store)
        assert review_state(elsewhere).agreements == review_state(store).agreements
    assert "added: 0. Already known: 10" in kinword("labels", path).err


@pytest.mark.parametrize("by_undoing", [False, True])
def test_an_export_does_not_bring_back_a_withdrawn_verdict(bench, kinword, tmp_path, by_undoing):
    made = bench.decide(*FISH)
    kinword("export", "tsv", tmp_path / "out.tsv")
    decisions.undo(bench.store, made.uid) if by_undoing else bench.decide(*FISH, None)
    assert "Aili has since withdrawn" in kinword("labels", tmp_path / "out.tsv", status=1).err
    assert bench.verdict(*FISH) is None


@pytest.mark.parametrize("settles", ["", "yes"])
def test_an_old_verdict_leaves_a_settled_pair_settled(bench, labels, settles):
    bench.decide(*FISH, settles=True)
    labels(f"{HEADER}\ttime\tsettles\nsme\tguolli\tfin\tkala\tloan\t2001-02-03\t{settles}\n")
    assert bench.verdict(*FISH) == "cognate"


def test_an_import_that_skips_every_row_claims_no_success(store):
    Workbench(store).load()
    text = b"lang_a,word_a,lang_b,word_b,verdict\nsme,guolli,fin,kala,perhaps so\n"
    receipt = perform(store, ImportDecisions(File("labels.csv", text), "Aili"))
    assert (receipt.changed, receipt.undo, len(receipt.problems)) == (False, None, 1)
