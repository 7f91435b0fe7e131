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
    "ldsim": Model("Edit distance (LDSIM)", "core.cognates.baselines.strings:Ldsim", learns=False),
    "ncb": Model("Common bigrams (NCB)", "core.cognates.baselines.strings:Ncb", learns=False),
    "pref": Model("Common prefix (PREF)", "core.cognates.baselines.strings:Pref", learns=False),
    "svm": Model("SVM", "core.cognates.baselines.svm:Svm"),
    "scnn": Model("S-CNN", "core.cognates.baselines.scnn:Scnn"),
    "scnn-bilinear": Model("S-CNN, bilinear", "core.cognates.baselines.scnn:BilinearScnn"),
    "scnn-adapted": Model(
        "S-CNN, adapted", "core.cognates.baselines.scnn:AdaptedScnn", learns=False
    ),
    "scnn-xsym": Model("S-CNN, symbol embeddings", "core.cognates.baselines.scnn:XsymScnn"),
    "scnn-distinct": Model(
        "S-CNN, separate alphabets", "core.cognates.baselines.scnn:DistinctScnn"
    ),
}


def scorer_class(name: str) -> type[Scorer]:
    if name not in MODELS:
        raise KinwordError(f"There is no model called {name}. Choose one of: {', '.join(MODELS)}.")
    scorer: type[Scorer] = resolve_name(MODELS[name].scorer)
    return scorer
