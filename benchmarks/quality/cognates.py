"""The cognate table: the thesis's models, LingPy's SCA and LexStat, and the default ranker on Álgu.

Name parts, such as `default`, to run only those. The default ranker goes
through `kinword import`, `labels`, `train`, `rank` and `score`, each row in a fresh store.
LexStat's concepts are the 500 labels. `sample` is the default ranker on the peers' words.
"""

import argparse
from collections.abc import Callable, Mapping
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
from benchmarks.quality.lingpy_peers import Peer
from core.cognates.models import scorer_class
from core.cognates.ranker import Ranker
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
# The peers are too slow for every test word: they take two seconds a word.
PEER_WORDS_A_DIRECTION = 20


def main() -> None:
    parts = {
        "thesis": _thesis,
        "sca": _sca,
        "lexstat": _lexstat,
        "sample": _sample,
        "default": _default,
    }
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
        print_figures(
            title,
            labels,
            "no",
            *_of_scorers(dict.fromkeys(split.test, scorer), split.test),
            published,
        )


def _sca(split: algu.Split) -> None:
    _on_sample("LingPy SCA", 0, dict.fromkeys(split.test, Peer()), split.test)


def _lexstat(split: algu.Split) -> None:
    scorers = {key: Peer(spelt(key, rows)) for key, rows in split.sample(LABELS).items()}
    _on_sample("LingPy LexStat", LABELS, scorers, split.test)


def _sample(split: algu.Split) -> None:
    words = algu.vocabularies()
    scorers = {key: finish(Ranker.train(algu.evidence(words, *key, {}))) for key in split.test}
    _on_sample("Kinword", 0, scorers, split.test)


def _on_sample(title: str, labels: int, scorers: Mapping[Key, Scorer], test: algu.Pairs) -> None:
    figures = _of_scorers(scorers, test, most_words=PEER_WORDS_A_DIRECTION)
    print_figures(
        f"{title} (MAR on {6 * PEER_WORDS_A_DIRECTION} words)", labels, "no", *figures, ""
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


def _of_scorers(
    scorers: Mapping[Key, Scorer], test: algu.Pairs, *, most_words: int | None = None
) -> list[object]:
    words = algu.vocabularies()

    def recall(key: Key, cognates: Rows) -> np.ndarray:
        return scorer_recalls(
            scorers[key], words[key[0]], words[key[1]], cognates, most_words=most_words
        )

    def score(key: Key, pairs: Rows) -> np.ndarray:
        return scorers[key].score(words[key[0]], words[key[1]], *np.ascontiguousarray(pairs.T))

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
