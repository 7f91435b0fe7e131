"""Telling Finnic loans in Sami from inherited words: AUC, cross-validated in six folds.

Kinword's figure is from the `loan` column of `kinword score`, with decisions and without any.
South and Skolt Sami are for development, and North Sami is the test.
"""

import math
import shutil
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.data.finnish_sami import FOLDS, SPLITS, KnownPair, known_pairs, meanings_hidden
from benchmarks.fresh_store import fresh_home, kinword, write_table
from benchmarks.markdown import print_header, print_row
from benchmarks.quality.options import option_parser
from core.cognates.verdicts import Verdict
from core.text.sounds import SoundClass, sound_class

# Later clusters are mostly endings.
_COLUMNS = 4
Judge = Callable[[list[KnownPair], list[KnownPair]], list[float] | None]
"""From the taught pairs, how much each tested pair looks like a loan. None if it cannot tell."""


def main() -> None:
    options = option_parser(__doc__, peers=False).parse_args()
    print_header(
        "Finnish and",
        "Inherited",
        "Loans",
        "Counting correspondences",
        "Kinword",
        "Without decisions",
    )
    for sami in SPLITS[options.split]:
        pairs = known_pairs(sami)
        with meanings_hidden(sami) as home:
            kinword("train", "fin", sami)
            figures = [auc(judge, pairs) for judge in (counting, partial(_kinword, home, sami))]
            untaught = _loan_column(home, sami, pairs)
        is_loan = [pair.verdict is Verdict.LOAN for pair in pairs]
        figures.append(f"{roc_auc_score(is_loan, untaught):.2f}" if untaught else "")
        print_row(sami, len(pairs) - sum(is_loan), sum(is_loan), *figures)


def auc(judge: Judge, pairs: list[KnownPair]) -> str:
    """Over the scores of all folds together."""
    is_loan, scores = [], []
    for fold in range(FOLDS):
        tested = [pair for pair in pairs if pair.fold == fold]
        found = judge([pair for pair in pairs if pair.fold != fold], tested)
        if found is None:
            return ""
        is_loan += [pair.verdict is Verdict.LOAN for pair in tested]
        scores += found
    return f"{roc_auc_score(is_loan, scores):.2f}"


def counting(taught: list[KnownPair], tested: list[KnownPair]) -> list[float]:
    """Naive Bayes over the first two syllables' paired clusters, with add-one smoothing."""
    loan, inherited = (
        Counter(column for pair in taught if pair.verdict is verdict for column in _columns(pair))
        for verdict in (Verdict.LOAN, Verdict.COGNATE)
    )
    seen = loan + inherited
    offset = math.log((inherited.total() + len(seen)) / (loan.total() + len(seen)))
    log_odds = {c: math.log((loan[c] + 1) / (inherited[c] + 1)) + offset for c in seen}
    return [sum(log_odds.get(column, 0) for column in _columns(pair)) for pair in tested]


def _columns(pair: KnownPair) -> list[tuple[str, str]]:
    return list(zip(_clusters(pair.finnish), _clusters(pair.sami), strict=False))[:_COLUMNS]


def _clusters(word: str) -> list[str]:
    """Runs of consonants and runs of vowels by turns. The first may be empty."""
    kinds = [(letter, sound_class(letter)) for letter in word]
    runs = groupby(
        (k for k in kinds if k[1] != SoundClass.MARK), lambda k: k[1] == SoundClass.VOWEL
    )
    clusters = ["".join(letter for letter, _ in run) for _, run in runs]
    return ["", *clusters] if sound_class(word[0]) == SoundClass.VOWEL else clusters


def _kinword(
    home: Path, sami: str, taught: list[KnownPair], tested: list[KnownPair]
) -> list[float] | None:
    with fresh_home() as copy:
        shutil.copytree(home, copy, dirs_exist_ok=True)
        header = ("lang_a", "word_a", "lang_b", "word_b", "verdict")
        labels = [("fin", pair.finnish, sami, pair.sami, pair.verdict) for pair in taught]
        kinword("labels", write_table(copy / "labels.tsv", header, labels))
        kinword("train", "fin", sami)
        return _loan_column(copy, sami, tested)


def _loan_column(home: Path, sami: str, pairs: list[KnownPair]) -> list[float] | None:
    asked = [(pair.finnish, pair.sami) for pair in pairs]
    table = write_table(home / "pairs.tsv", ("word_a", "word_b"), asked)
    column = [row["loan"] for row in kinword("score", "fin", sami, table)]
    return [float(cell) for cell in column] if all(column) else None


if __name__ == "__main__":
    main()
