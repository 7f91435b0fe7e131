"""The cognate models that users can choose between."""

from dataclasses import dataclass
from pkgutil import resolve_name

from core.cognates.scorer import Scorer
from core.errors import KinwordError

DEFAULT = "default"


@dataclass(frozen=True, slots=True)
class CognateModel:
    """`scorer` is imported on first use. A model that `learns` is changed by decisions."""

    title: str
    scorer: str
    learns: bool = True


MODELS = {
    DEFAULT: CognateModel("Kinword", "core.cognates.ranker:Ranker"),
    "ldsim": CognateModel(
        "Edit distance (LDSIM)", "core.cognates.baselines.string_metrics:Ldsim", learns=False
    ),
    "ncb": CognateModel(
        "Common bigrams (NCB)", "core.cognates.baselines.string_metrics:Ncb", learns=False
    ),
    "pref": CognateModel(
        "Common prefix (PREF)", "core.cognates.baselines.string_metrics:Pref", learns=False
    ),
    "svm": CognateModel("SVM", "core.cognates.baselines.svm:Svm"),
    "scnn": CognateModel("S-CNN", "core.cognates.baselines.scnn:Scnn"),
    "scnn-bilinear": CognateModel("S-CNN, bilinear", "core.cognates.baselines.scnn:BilinearScnn"),
    "scnn-adapted": CognateModel(
        "S-CNN, adapted", "core.cognates.baselines.scnn:AdaptedScnn", learns=False
    ),
    "scnn-xsym": CognateModel("S-CNN, symbol embeddings", "core.cognates.baselines.scnn:XsymScnn"),
    "scnn-distinct": CognateModel(
        "S-CNN, separate alphabets", "core.cognates.baselines.scnn:DistinctScnn"
    ),
}


def scorer_class(name: str) -> type[Scorer]:
    if name not in MODELS:
        raise KinwordError(f"There is no model called {name}. Choose one of: {', '.join(MODELS)}.")
    scorer: type[Scorer] = resolve_name(MODELS[name].scorer)
    return scorer
