from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from core.cognates.ranker import Ranker
from core.cognates.ranking import Ranking
from core.cognates.verdicts import Verdict
from kinword.cognates.browsing import ranking_in_use
from kinword.review.cards import cards, explained
from pages.widgets.cognates.cards import card_html
from tests.support.ranker_languages import MILD, relatives, roots, trained, verdicts, vocabulary
from tests.support.workbench import Workbench

ROWS = np.arange(900, dtype=np.int32)
IS_LOAN = ROWS % 3 == 0


def layered(count=ROWS.size, doublets=()):
    """Every third word is borrowed as it is. The rest have changed."""
    a = roots(count)
    b = [word if IS_LOAN[row] else word.translate(MILD) for row, word in enumerate(a)]
    b += [a[row].translate(MILD) for row in doublets]
    return vocabulary("a", a, glossed=True), vocabulary("b", b, glossed=True)


def test_two_layers_are_found_without_decisions_and_saved(tmp_path):
    a, b = layered()
    trained(a, b).save(tmp_path)
    loans = Ranker.load(tmp_path).loan_probabilities(a, b, ROWS, ROWS)
    assert np.mean(loans[IS_LOAN][:, None] > loans[~IS_LOAN]) > 0.9


def test_one_layer_is_not_split():
    a, b = relatives(MILD, len(ROWS), glossed=True)
    assert np.isnan(trained(a, b).loan_probabilities(a, b, ROWS, ROWS)).all()


def test_decisions_teach_the_layers_even_against_likeness():
    a, b = layered(300)
    taught, tested = ROWS[:150], ROWS[150:300]
    labels = verdicts(a, b, taught[IS_LOAN[taught]], Verdict.COGNATE)
    labels += verdicts(a, b, taught[~IS_LOAN[taught]], Verdict.LOAN)
    loans = trained(a, b, labels).loan_probabilities(a, b, tested, tested)
    assert np.mean((loans > 0.5) != IS_LOAN[tested]) > 0.8


def test_an_undecided_loan_does_not_push_down_its_doublet():
    rows = ROWS[IS_LOAN][-30:]
    a, b = layered(doublets=rows)
    doublets = np.arange(len(ROWS), len(b.words), dtype=np.int32)
    labels = verdicts(a, b, range(0, 90, 3), Verdict.LOAN) + verdicts(a, b, range(1, 180, 3))
    model = trained(a, b, labels)
    told = model.score(a, b, rows, doublets)
    untold = replace(model, layers=replace(model.layers, bias=np.nan)).score(a, b, rows, doublets)
    assert (told >= untold).all()
    assert np.mean(told > untold) > 0.3


def test_commands_rankings_and_cards_tell_loans_once_they_can(store, kinword, tmp_path):
    bench, (a, b) = Workbench(store), layered(300)
    for code, side in (("aaa", a), ("bbb", b)):
        rows = "".join(f"{word.spelling}\t{word.glosses[0].text}\n" for word in side.words)
        bench.add(f"{code}.tsv", f"word\tgloss\n{rows}", code)
    pairs = [(x.spelling, y.spelling) for x, y in zip(a.words, b.words, strict=True)]
    asked = tmp_path / "pairs.tsv"
    asked.write_text("word_a\tword_b\tloan\n" + "".join(f"{y}\t{x}\told\n" for x, y in pairs[90:]))
    assert {row["loan"] for row in kinword("score", "bbb", "aaa", asked).rows} == {""}
    assert {row["loan"] for row in kinword("rank", "bbb", "aaa", "--top", 1).rows} == {""}

    for (x, y), is_loan in zip(pairs[:90], IS_LOAN, strict=False):
        bench.decide(f"aaa {x}", f"bbb {y}", "loan" if is_loan else "cognate")
    kinword("train", "aaa", "bbb")
    scored = kinword("score", "bbb", "aaa", asked).rows
    loans = {(row["word_a"], row["word_b"]): float(row["loan"]) for row in scored}
    assert list(scored[0])[-1] == "loan"
    assert np.mean((np.array(list(loans.values())) > 0.5) == IS_LOAN[90:300]) > 0.85
    ranked = kinword("rank", "bbb", "aaa", "--top", 1).rows
    again = {(row["word_a"], row["word_b"]): float(row["loan"]) for row in ranked}
    assert [again[pair] for pair in loans if pair in again] == pytest.approx(
        [loans[pair] for pair in loans if pair in again], abs=1e-4
    )

    ranking = ranking_in_use(store, "aaa", "bbb")
    likely = ranking.only((ranking.loan > 0.8) & (ranking.probability > 0.9))
    shown = explained(store, cards(store, [likely[n] for n in range(10)]), "default")
    assert all("; probably a loan" in card_html(card) for card in shown)
    card = next(card for card in shown if card.contrast)
    own, other = card.contrast
    assert (own.b, other.b) == (own.a, own.a.translate(MILD))
    assert "where inherited words have" in card_html(card)


def test_a_ranking_without_the_column_opens(tmp_path):
    columns = {"a": [1], "b": [2], "probability": [0.5], "routine": [0]}
    pq.write_table(pa.table(columns), tmp_path / "ranking.parquet")
    assert Ranking.load(tmp_path / "ranking.parquet")[0].loan is None
