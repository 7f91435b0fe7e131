"""The cognate models that users can choose between."""

from dataclasses import dataclass
from pkgutil import resolve_name

from core.cognates.scorer import Scorer
from core.errors import KinwordError

DEFAULT = "default"


@dataclass(frozen=True, slots=True)
class Model:
    """`scorer` is imported on first use. A model that `learns` is changed by decisions."""

    title: str
    scorer: str
    learns: bool = True


MODELS = {
    DEFAULT: Model("Kinword", "core.cognates.ranker:Ranker"),
    "ldsim": Model("Edit distance (LDSIM)", "core.cognates.thesis.strings:Ldsim", learns=False),
    "ncb": Model("Common bigrams (NCB)", "core.cognates.thesis.strings:Ncb", learns=False),
    "pref": Model("Common prefix (PREF)", "core.cognates.thesis.strings:Pref", learns=False),
    "svm": Model("SVM", "core.cognates.thesis.svm:Svm"),
    "scnn": Model("S-CNN", "core.cognates.thesis.scnn:Scnn"),
    "scnn-bilinear": Model("S-CNN, bilinear", "core.cognates.thesis.scnn:BilinearScnn"),
    "scnn-adapted": Model("S-CNN, adapted", "core.cognates.thesis.scnn:AdaptedScnn", learns=False),
    "scnn-xsym": Model("S-CNN, symbol embeddings", "core.cognates.thesis.scnn:XsymScnn"),
    "scnn-distinct": Model("S-CNN, separate alphabets", "core.cognates.thesis.scnn:DistinctScnn"),
}


def scorer_class(name: str) -> type[Scorer]:
    if name not in MODELS:
        raise KinwordError(f"There is no model called {name}. Choose one of: {', '.join(MODELS)}.")
    scorer: type[Scorer] = resolve_name(MODELS[name].scorer)
    return scorer
