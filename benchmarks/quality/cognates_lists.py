"""The default ranker against its peers on short word lists, with no labels and no glosses.

AP is over all pairs of two lists. The ranker's starting weights have seen no Romance, Germanic or
Uralic language, and the transfer network is trained without the pair's family.
"""

import numpy as np

from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import print_figures, scorer_recalls
from benchmarks.quality.lingpy_peers import Peer
from benchmarks.weights.transfer import family_left_out
from core.cognates.metrics import average_precision
from core.cognates.models import scorer_class
from core.cognates.ranker import Ranker
from core.cognates.scorer import Evidence, Scorer
from core.progress import finish
from kinword.cognates.benchmark_sets import FINNIC_PAIRS, WordLists, load_pair

PAIRS = [
    *(("uralex", *pair) for pair in FINNIC_PAIRS),
    ("iecor", "Spanish", "Portuguese"),
    ("iecor", "Danish", "Swedish"),
    ("iecor", "French", "Italian"),
    ("iecor", "English", "German"),
    ("iecor", "Latin", "Gothic"),
]


def main() -> None:
    scorers = {"LDSIM": scorer_class("ldsim"), "SCA": Peer, "Kinword": Ranker}
    print_header("Languages", "Cognates", *(f"{name}: MAR@1 / AP" for name in scorers))
    for source, a, b in PAIRS:
        lists = load_pair(source, a, b)
        with family_left_out("Uralic" if source == "uralex" else "Indo-European"):
            trained = [finish(kind.train(Evidence(lists.a, lists.b))) for kind in scorers.values()]
        print_figures(
            f"{a}, {b}", len(lists.cognates), *(_figures(model, lists) for model in trained)
        )


def _figures(scorer: Scorer, lists: WordLists) -> str:
    related = np.zeros((len(lists.a.words), len(lists.b.words)), bool)
    related[tuple(lists.cognates.T)] = True
    scores = scorer.score(lists.a, lists.b, *np.indices(related.shape, np.int32).reshape(2, -1))
    at_1 = scorer_recalls(scorer, lists.a, lists.b, lists.cognates)[0]
    return f"{100 * at_1:.1f} / {100 * average_precision(related.ravel(), scores):.1f}"


if __name__ == "__main__":
    main()
