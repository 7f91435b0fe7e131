"""The cognate table: the thesis's models, LingPy's SCA and the default ranker on the Álgu data.

Name parts, such as `default`, to run only those. The default ranker goes
through `kinword import`, `labels`, `train`, `rank` and `score`, each row in a fresh store.
"""

import argparse
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.data import algu
from benchmarks.data.algu_store import AlguStore, Key, algu_store, spelt
from benchmarks.fresh_store import kinword
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import (
    TOPS,
    pooled_precision,
    print_figures,
    recalls,
    scorer_recalls,
)
from benchmarks.quality.sca import Sca
from core.cognates.models import scorer_class
from core.cognates.scorer import Rows, Scorer
from core.progress import finish

LABELS = 500
# A title, the model, its labels, and the thesis's AP.
THESIS_ROWS = [
    ("LDSIM", "ldsim", 0, "54.0"),
    ("SVM", "svm", 0, "60.8"),
    ("S-CNN", "scnn", 0, "74.1"),
    ("S-CNN, fine-tuned", "scnn", LABELS, "82.5"),
    ("S-CNN, bilinear", "scnn-bilinear", 0, ""),
    ("S-CNN, bilinear, adapted", "scnn-adapted", 0, ""),
]
DEFAULT_ROWS = [(0, False), (0, True), (LABELS, False), (LABELS, True)]
# SCA is too slow for every test word: it takes two seconds a word.
SCA_WORDS_A_DIRECTION = 20


def main() -> None:
    parts = {"thesis": _thesis, "sca": _sca, "default": _default}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--seed", type=int, default=0, help="another split and other labels")
    options = parser.parse_args()
    split = algu.split(options.split, seed=options.seed)
    figures = (*(f"MAR@{k}" for k in TOPS), "AP", "AP, same lengths", "MAR@10 by pair")
    print_header("System", "Labels", "Glosses", *figures, "Thesis, AP")
    for part in options.parts or parts:
        parts[part](split)


def _thesis(split: algu.Split) -> None:
    """Each is trained once, on the labels and words of all three languages, as in the thesis."""
    for title, model, labels, published in THESIS_ROWS:
        evidence = algu.evidence(algu.vocabularies(), "sme", "sms", split.sample(labels))
        scorer = finish(scorer_class(model).train(evidence))
        print_figures(title, labels, "no", *_of_scorer(scorer, split.test), published)


def _sca(split: algu.Split) -> None:
    title = f"LingPy SCA (MAR on {6 * SCA_WORDS_A_DIRECTION} words)"
    print_figures(
        title, 0, "no", *_of_scorer(Sca(), split.test, most_words=SCA_WORDS_A_DIRECTION), ""
    )


def _default(split: algu.Split) -> None:
    for labels, glosses in DEFAULT_ROWS:
        with algu_store(glosses=glosses) as store:
            if labels:
                store.confirm(split.sample(labels))
            for key in algu.LANGUAGE_PAIRS:
                kinword("train", *key)
            figures = _figures(partial(_store_recalls, store), store.score, split.test)
        print_figures("Kinword", labels, "yes" if glosses else "no", *figures, "")


def _store_recalls(store: AlguStore, key: Key, cognates: Rows) -> np.ndarray:
    directions = []
    for step in (1, -1):
        pairs = sorted({pair[::step] for pair in spelt(key, cognates)})
        ranked = store.rank(key[::step], dict.fromkeys(word for word, _ in pairs), top=max(TOPS))
        directions.append(recalls(ranked, pairs))
    return np.mean(directions, axis=0)


def _of_scorer(scorer: Scorer, test: algu.Pairs, *, most_words: int | None = None) -> list[object]:
    words = algu.vocabularies()

    def recall(key: Key, cognates: Rows) -> np.ndarray:
        return scorer_recalls(scorer, words[key[0]], words[key[1]], cognates, most_words=most_words)

    def score(key: Key, pairs: Rows) -> np.ndarray:
        return scorer.score(words[key[0]], words[key[1]], *np.ascontiguousarray(pairs.T))

    return _figures(recall, score, test)


def _figures(
    recall: Callable[[Key, Rows], np.ndarray],
    score: Callable[[Key, Rows], np.ndarray],
    test: algu.Pairs,
) -> list[object]:
    by_pair = np.array([recall(key, cognates) for key, cognates in test.items()])
    scores = []
    for key, cognates in test.items():
        unrelated = [algu.random_pairs(key, cognates, same_length=same) for same in (False, True)]
        together = score(key, np.concatenate([cognates, *unrelated]))
        scores.append(np.split(together, np.cumsum([len(cognates), len(unrelated[0])])))
    related, *kinds = zip(*scores, strict=True)
    precisions = [pooled_precision(related, unrelated) for unrelated in kinds]
    return [*by_pair.mean(axis=0), *precisions, " / ".join(f"{100 * r:.0f}" for r in by_pair[:, 1])]


if __name__ == "__main__":
    main()
