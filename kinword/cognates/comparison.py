"""The worker's job that trains and measures several cognate models on the same data."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from core.cognates.curves import Contest, Curves
from core.cognates.models import MODELS, scorer_class
from core.cognates.scorer import Evidence
from core.errors import KinwordError
from core.io.weights import if_damaged
from core.progress import Progress, Steps, within
from db import runs
from db.runs import Outcome, Run
from db.store import Store
from kinword.cognates.benchmark_sets import BENCHMARK_SETS
from kinword.cognates.evidence import gather
from kinword.cognates.language_pair import Subject

JOB = "comparison"
_FILE = "comparison.json"


@dataclass(frozen=True, slots=True)
class Comparison:
    """Counts of pairs, and by model either its curves or why it could not be trained."""

    trained_on: int
    confirmed: int
    rejected: int
    random_pairs: int
    curves: dict[str, Curves]
    failures: dict[str, str]


def queue(store: Store, subject: str, models: Sequence[str]) -> None:
    """`subject` is a benchmark set's key, or two language codes in alphabetical order."""
    runs.enqueue(store, JOB, subject, {"models": list(models)})


def compare(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    yield Progress(0, "Reading the words and labels")
    evidence = yield from within(0, 0.05, _evidence(store, run.subject))
    contest, names = Contest.of(evidence, seed=run.seed), run.settings["models"]
    curves, failures = {}, {}
    for number, name in enumerate(names):
        start, end = (0.05 + 0.95 * (number + part) / len(names) for part in (0, 1))
        work = contest.curves(scorer_class(name), learns=MODELS[name].learns, seed=run.seed)
        try:
            curves[name] = yield from within(start, end, work)
        except KinwordError as error:
            failures[name] = str(error)
    confirmed = int(contest.trial.related.sum())
    rejected = len(contest.trial) - confirmed - contest.random_pairs
    counts = len(contest.evidence.labels), confirmed, rejected, contest.random_pairs
    found = Comparison(*counts, curves, failures)
    (folder / _FILE).write_text(json.dumps(asdict(found)), encoding="utf-8")
    return Outcome(f"Compared on {confirmed + rejected:,} held-out pairs.")


def latest_comparison(store: Store, subject: str) -> Comparison | None:
    run = runs.active(store, JOB, subject)
    if run is None:
        return None
    with if_damaged(f"The file of run {run.id} is missing or damaged. Compare again."):
        stored = json.loads((store.run_folder(run.id) / _FILE).read_text(encoding="utf-8"))
        curves = {name: Curves(**each) for name, each in stored["curves"].items()}
        return Comparison(**stored | {"curves": curves})


def _evidence(store: Store, subject: str) -> Steps[Evidence]:
    if subject in BENCHMARK_SETS:
        return (yield from BENCHMARK_SETS[subject].evidence())
    return gather(store, Subject.of(*subject.split()))
