"""The cognate models that users can choose between."""

from dataclasses import dataclass
from pkgutil import resolve_name

from core.cognates.scorer import Scorer
from core.errors import KinwordError

DEFAULT = "default"


@dataclass(frozen=True, slots=True)
class CognateModel:
    """`scorer`, in this package, is imported on first use. Decisions change one that `learns`."""

    title: str
    scorer: str
    learns: bool = True


MODELS = {
    DEFAULT: CognateModel("Kinword", "ranker:Ranker"),
    "ldsim": CognateModel("Edit distance (LDSIM)", "baselines.string_metrics:Ldsim", learns=False),
    "ncb": CognateModel("Common bigrams (NCB)", "baselines.string_metrics:Ncb", learns=False),
    "pref": CognateModel("Common prefix (PREF)", "baselines.string_metrics:Pref", learns=False),
    "svm": CognateModel("SVM", "baselines.svm:Svm"),
    "scnn": CognateModel("S-CNN", "baselines.scnn:Scnn"),
    "scnn-bilinear": CognateModel("S-CNN, bilinear", "baselines.scnn:BilinearScnn"),
    "scnn-adapted": CognateModel("S-CNN, adapted", "baselines.scnn:AdaptedScnn", learns=False),
    "scnn-xsym": CognateModel("S-CNN, symbol embeddings", "baselines.scnn:XsymScnn"),
    "scnn-distinct": CognateModel("S-CNN, separate alphabets", "baselines.scnn:DistinctScnn"),
}


def scorer_class(name: str) -> type[Scorer]:
    if name not in MODELS:
        raise KinwordError(f"There is no model called {name}. Choose one of: {', '.join(MODELS)}.")
    scorer: type[Scorer] = resolve_name(f"core.cognates.{MODELS[name].scorer}")
    return scorer
