"""Comparing models on decisions and on benchmark sets, and mapping letters."""

import pytest

from core.cognates.curves import HeldOutSplit
from core.cognates.scorer import Label
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.io.files import File
from core.progress import finish
from kinword.cognates.benchmark_sets import load_pair
from kinword.cognates.comparison import ComparisonJob, ComparisonSettings
from kinword.cognates.symbol_map import symbol_map
from tests.support.invented_languages import CYRILLIC, evidence, load_invented, spellings


def test_models_are_measured_on_decisions_that_they_have_not_seen(store):
    load_invented(store, confirmed=60)
    job = ComparisonJob("sme sms")
    found = job.result(store, job.run_now(store, ComparisonSettings(["ldsim", "svm"])))
    assert found.trained_on + found.confirmed == 60
    assert found.random_pairs > 90 * found.confirmed
    assert dict(found.curves["svm"].recall_at)[10] > 0.8
    assert [count for count, _ in found.curves["ldsim"].learning] == [0, found.trained_on]
    assert len(found.curves["svm"].learning) == 4


def test_real_rejections_take_the_place_of_random_pairs():
    given = evidence(confirmed=100)
    a, b = given.a.words, given.b.words
    given.labels.extend(Label(a[n], b[n + 1], Verdict.UNRELATED) for n in range(100))
    split = HeldOutSplit.of(given)
    assert split.random_pairs == 0
    assert len(split.test_set) + len(split.evidence.labels) == 200


def test_too_few_decisions_say_what_to_do(store):
    load_invented(store, confirmed=3)
    with pytest.raises(KinwordError, match="Confirm about 30 pairs"):
        ComparisonJob("sme sms").run_now(store, ComparisonSettings(["ldsim"]))


def test_word_lists_pair_the_first_variants_that_share_a_set(tmp_path):
    files = {
        "languages": "ID,Name,ISO639P3code\n1,Finnish,fin\n2,Estonian,ekk",
        "forms": "ID,Language_ID,Form\na,1,Kala\nb,1,puu\nc,2,[Form not found]\nd,2,kala ~ kalla",
        "cognates": "Form_ID,Cognateset_ID\na,7\nb,8\nc,8\nd,7",
    }
    folder = tmp_path / "data" / "iecor"
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / f"{name}.csv").write_text(text)
    lists = load_pair("iecor", "fin", "Estonian")
    assert [word.spelling for word in (*lists.a.words, *lists.b.words)] == ["kala", "puu", "kala"]
    assert lists.cognates.tolist() == [[0, 0]]


def test_the_map_matches_letters_across_scripts_from_running_text(store):
    words = spellings(2000)
    texts = {"fin": " ".join(words[:1000]), "rus": ", ".join(words[1000:]).translate(CYRILLIC)}
    files = {code: File(f"{code}.txt", text.encode()) for code, text in texts.items()}
    nearest = {symbol.letter: symbol.nearest for symbol in finish(symbol_map(store, files))}
    assert {nearest[vowel] for vowel in "aieo"} <= set("аиеоу")
    assert nearest["n"] == "н"
