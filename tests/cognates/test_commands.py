import pytest

from core.io.files import File
from kinword.cognates.ranking import RankingJob
from kinword.lexicon.importing import import_files


@pytest.fixture
def listed(tmp_path):
    def write(text, name="words.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def test_rank_keeps_the_order_of_the_words_and_reports_unknown_ones(starter, kinword, listed):
    result = kinword("rank", "sms", "sme", "--top", 2, "--words", listed("čääʹcc\nxyz\nkue´ll\n"))
    firsts = [(row["word_a"], row["word_b"]) for row in result.rows if row["rank"] == "1"]
    assert firsts == [("čääʹcc", "čáhci"), ("kueʹll", "guolli")]
    assert [row["rank"] for row in result.rows] == ["1", "2", "1", "2"]
    assert "line 2" in result.err


def test_score_agrees_with_rank_in_both_directions(starter, kinword, listed):
    best = kinword("rank", "sme", "sms", "--top", 1, "--words", listed("guolli")).rows[0]
    table = listed("My pairs\n\nWord_A;Word_B;remark\nkueʹll;guolli;=1+1\nnone;guolli;\n", "p.csv")
    result = kinword("score", "sms", "sme", table)
    (row,) = result.rows
    assert float(row["probability"]) == pytest.approx(float(best["probability"]), abs=1e-4)
    assert (row["remark"], row["id_a"]) == ("=1+1", best["id_b"])
    assert "row 5" in result.err


def test_headwords_are_printed_as_imported(store, kinword):
    for language in ("aaa", "bbb"):
        import_files(store, [File("w.csv", b'word\n"""kala"" x"\nNA\n*kala\n')], language)
    rows = kinword("rank", "aaa", "bbb", "--top", 1, "--model", "ldsim").rows
    assert {row["word_b"] for row in rows} == {'"kala" x', "NA", "*kala"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rank", "sme", "sme"], "Name two languages"),
        (["train", "sme", "vep"], "no words in Veps"),
        (["rank", "sme", "sms", "--model", "best"], "no model called best"),
        (["score", "sme", "sms", "missing.tsv"], "missing.tsv cannot be read"),
    ],
)
def test_a_mistake_gets_one_message(starter, kinword, arguments, cause):
    assert cause in kinword(*arguments, status=1).err


def test_a_damaged_model_says_so_and_training_mends_it(starter, store, kinword):
    kinword("train", "sme", "sms")
    run = RankingJob("sme", "sms").active(store)
    for name in run.files:
        (store.run_folder(run.id) / name).write_bytes(b"damaged")
    assert "kinword train sme sms" in kinword("rank", "sme", "sms", status=1).err
    kinword("train", "sme", "sms")
    assert kinword("rank", "sme", "sms").rows
