"""The worker's job that trains and measures several cognate models on the same data."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from core.cognates.curves import Curves, HeldOutSplit
from core.cognates.models import MODELS, scorer_class
from core.errors import KinwordError
from core.lexicon.languages import language_name
from core.progress import Progress, Steps, within
from db.store import Store
from kinword.cognates.benchmark_sets import BENCHMARK_SETS
from kinword.cognates.evidence import gather
from kinword.jobs import Job, Outcome, Run

_FILE = "comparison.json"


@dataclass(frozen=True, slots=True)
class ModelComparison:
    """Counts of pairs, and by model either its curves or why it could not be trained."""

    trained_on: int
    confirmed: int
    rejected: int
    random_pairs: int
    curves: dict[str, Curves]
    failures: dict[str, str]


@dataclass(frozen=True, slots=True)
class ComparisonSettings:
    models: list[str]


@dataclass(frozen=True)
class ComparisonJob(Job[ComparisonSettings, None, None, ModelComparison]):
    """`data` is a benchmark set's key, or two language codes in alphabetical order."""

    data: str

    kind = "comparison"
    name = "Comparing models"
    remedy = "Compare again."

    @property
    def description(self) -> str:
        if self.data in BENCHMARK_SETS:
            return BENCHMARK_SETS[self.data].title
        return " and ".join(map(language_name, self.data.split()))

    def read(self, folder: Path) -> ModelComparison:
        stored = json.loads((folder / _FILE).read_text(encoding="utf-8"))
        curves = {name: Curves(**each) for name, each in stored["curves"].items()}
        return ModelComparison(**stored | {"curves": curves})

    def work(
        self, store: Store, run: Run[ComparisonSettings, None, None], folder: Path
    ) -> Steps[Outcome]:
        yield Progress(0, "Reading the words and labels")
        if self.data in BENCHMARK_SETS:
            evidence = yield from within(0, 0.05, BENCHMARK_SETS[self.data].evidence())
        else:
            evidence = gather(store, *self.data.split())
        split, names = HeldOutSplit.of(evidence, seed=run.seed), run.settings.models
        curves, failures = {}, {}
        for number, name in enumerate(names):
            start, end = (0.05 + 0.95 * (number + part) / len(names) for part in (0, 1))
            work = split.curves(scorer_class(name), learns=MODELS[name].learns, seed=run.seed)
            try:
                curves[name] = yield from within(start, end, work)
            except KinwordError as error:
                failures[name] = str(error)
        confirmed = int(split.test_set.related.sum())
        rejected = len(split.test_set) - confirmed - split.random_pairs
        counts = len(split.evidence.labels), confirmed, rejected, split.random_pairs
        found = ModelComparison(*counts, curves, failures)
        (folder / _FILE).write_text(json.dumps(asdict(found)), encoding="utf-8")
        return Outcome(f"Compared on {confirmed + rejected:,} held-out pairs.")
