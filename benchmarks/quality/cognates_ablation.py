"""The default ranker with its parts turned off, on the development split without glosses."""

import numpy as np

from benchmarks.data import algu
from benchmarks.markdown import print_header
from benchmarks.quality.cognate_figures import TOPS, print_figures, scorer_recalls
from core.cognates.ranker import Ranker
from core.progress import finish

_ALONE = {"network": False, "pivot": False}
SETTINGS = {
    "The whole ranker": {},
    "No letter network": {"network": False},
    "Nor another language": _ALONE,
    "Nor the cluster model": _ALONE | {"clusters": False},
    "Nor self-training": _ALONE | {"clusters": False, "self_training_rounds": 0},
}


def main() -> None:
    words, split = algu.vocabularies(), algu.split("dev")
    print_header("No labels, no glosses", *(f"MAR@{k}" for k in TOPS))
    for title, settings in SETTINGS.items():
        figures = []
        for (a, b), cognates in split.test.items():
            model = finish(Ranker.train(algu.evidence(words, a, b, {}), settings=settings))
            figures.append(scorer_recalls(model, words[a], words[b], cognates))
        print_figures(title, *np.mean(figures, axis=0))


if __name__ == "__main__":
    main()
