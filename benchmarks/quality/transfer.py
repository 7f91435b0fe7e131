"""The thesis's Table 5.2: S-CNN with three input encodings, within and across language pairs."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import compress, product
from multiprocessing import get_context
from typing import NamedTuple

import numpy as np
import torch
from sklearn.metrics import f1_score

from benchmarks.data.transfer_data import LanguagePair, language_pairs
from benchmarks.markdown import print_header, print_row
from core.cognates.baselines.examples import LabelledPairs, words_of
from core.cognates.baselines.network import LetterIndex, WordPairCnn
from core.cognates.baselines.training import Schedule, fit
from core.cognates.baselines.xsym import SIZE, SymbolEmbeddings, train_symbols
from core.cognates.metrics import average_precision
from core.progress import finish
from core.threads import core_count

ENCODINGS = ("EMB", "ONE-HOT", "ONE-HOT-D")
MERGES = ("bilinear", "difference")
SCHEDULE = Schedule(epochs=30, batch=32)

_IE, _FINNIC = "ES-PT+DA-SV", "FI-ET+IZH-FI+IZH-KRL"
# What to train on, what to test on, and the thesis's AP for each encoding.
ROWS = [
    ("ES-PT", "ES-PT", "95.9 / 96.2 / 94.0"),
    ("DA-SV", "DA-SV", "95.2 / 95.8 / 93.3"),
    ("FI-ET", "FI-ET", "67.9 / 79.3 / 43.3"),
    ("IZH-FI", "IZH-FI", "52.8 / 67.7 / 70.7"),
    ("IZH-KRL", "IZH-KRL", "68.0 / 80.1 / 64.4"),
    ("ES-PT", "DA-SV", "30.5 / 86.1 / 9.6"),
    ("DA-SV", "ES-PT", "42.1 / 89.0 / 10.6"),
    ("FI-ET+IZH-FI", "IZH-KRL", "11.1 / 84.5 / 9.4"),
    ("FI-ET+IZH-KRL", "IZH-FI", "9.7 / 86.9 / 11.5"),
    ("IZH-FI+IZH-KRL", "FI-ET", "11.7 / 60.9 / 8.9"),
    (_IE, _FINNIC, "11.8 / 74.7 / 10.0"),
    (_FINNIC, _IE, "13.5 / 71.2 / 9.9"),
    ("SJD-SMS", "SJD-SMS", ""),
    (_FINNIC, "SJD-SMS", ""),
]


class Task(NamedTuple):
    merge: str
    train: str
    encoding: str


def main() -> None:
    pairs = language_pairs()
    examples = {name: pair.examples for name, pair in pairs.items()}
    sources = dict.fromkeys(train for train, _, _ in reversed(ROWS))
    tasks = [Task(*task) for task in product(MERGES, sources, ENCODINGS)]
    workers = ProcessPoolExecutor(core_count(), get_context("spawn"), torch.set_num_threads, (1,))
    with workers:
        symbols = _in_one_table(list(workers.map(_embed, pairs.values())))
        results = workers.map(partial(_measure, examples, symbols), tasks)
        cells = dict(zip(tasks, results, strict=True))
    for merge in MERGES:
        print(f"\nF1 / AP with the {merge} merge\n")
        print_header("Train", "Test", "Cognates", *ENCODINGS, "Thesis's AP (bilinear)")
        for train, test, thesis in ROWS:
            tested = _tested(examples, train, test).related.sum()
            figures = (cells[Task(merge, train, each)][test] for each in ENCODINGS)
            print_row(train, test, tested, *figures, thesis)


def _embed(pair: LanguagePair) -> SymbolEmbeddings:
    torch.manual_seed(0)
    return finish(train_symbols(pair.words))


def _in_one_table(parts: Sequence[SymbolEmbeddings]) -> SymbolEmbeddings:
    alphabet = LetterIndex([s for part in parts for s in part.alphabet.symbols], by_language=True)
    known = torch.cat([part.vectors[1 : 1 + len(part.alphabet.symbols)] for part in parts])
    vectors = (
        torch.randn(len(alphabet), SIZE, generator=torch.Generator().manual_seed(0)) / SIZE**0.5
    )
    vectors[1 : 1 + len(known)] = known
    return SymbolEmbeddings(alphabet, vectors)


def _measure(
    examples: Mapping[str, LabelledPairs], symbols: SymbolEmbeddings, task: Task
) -> dict[str, str]:
    """Train one network, and test it on each row that it has."""
    train, encoding, bilinear = task.train, task.encoding, task.merge == "bilinear"
    torch.manual_seed(0)
    taught = _part(examples, train, fifths=range(4))
    if encoding == "EMB":
        network = WordPairCnn(symbols.alphabet, bilinear=bilinear, embeddings=symbols.vectors)
    else:
        alphabet = LetterIndex.of(words_of(taught.pairs), by_language=encoding == "ONE-HOT-D")
        network = WordPairCnn(alphabet, bilinear=bilinear)
    finish(fit(network, taught, SCHEDULE))
    tests = [test for source, test, _ in ROWS if source == train]
    return {test: _figures(network, _tested(examples, train, test)) for test in tests}


def _tested(examples: Mapping[str, LabelledPairs], train: str, test: str) -> LabelledPairs:
    """The fifth that training leaves out, or all of a language pair that it never sees."""
    return _part(examples, test, fifths=[4] if train == test else range(5))


def _part(
    examples: Mapping[str, LabelledPairs], names: str, *, fifths: Sequence[int]
) -> LabelledPairs:
    pairs = [pair for name in names.split("+") for pair in examples[name].pairs]
    related = np.concatenate([examples[name].related for name in names.split("+")])
    kept = np.isin(np.arange(len(pairs)) % 5, fifths)
    return LabelledPairs(list(compress(pairs, kept)), related[kept])


def _figures(network: WordPairCnn, examples: LabelledPairs) -> str:
    chances = network.probabilities(examples.pairs)
    f1 = f1_score(examples.related, chances > 0.5, zero_division=0)
    return f"{100 * f1:.1f} / {100 * average_precision(examples.related, chances):.1f}"


if __name__ == "__main__":
    main()
