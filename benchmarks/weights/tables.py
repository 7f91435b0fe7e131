"""Fit the weights that choose a breakdown's total and a table's main measure.

table_labels.tsv is model-labelled. It gives a total's code, or for "(measure)" the series that an
editor might lead with: semicolons part them, and a plus joins the codes of one. The tables are
not in the project: name the folders that hold them. Figures are cross-validated over tables.
"""

import argparse
import csv
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
import tomli_w
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from benchmarks.markdown import print_header, print_row
from core.errors import KinwordError
from core.io.files import File
from core.progress import finish
from core.tables import assembly, scoring
from core.tables.cube import Category
from core.tables.hierarchy import SURE
from core.tables.lead import LeadChoice, main_measure
from core.tables.measure_evidence import measure_evidence
from core.tables.reading import read_table
from core.tables.total_evidence import BreakdownCategories
from core.tables.totals import SUM
from core.tables.understanding import SeriesCube, series_cube
from core.text.bert import numpy_bert

LABELS = Path(__file__).with_name("table_labels.tsv")
FOLDS = 10
L2_PENALTY = 0.12
RENAMED_WEIGHT = 0.15
TOTALS = ("total", "all items", "overall index")
ASIDES = ("sample size", "change from last year", "forecast", "weight")


@dataclass(frozen=True)
class LabelledChoice:
    table: str
    kind: str
    candidates: list[scoring.Evidence]
    is_right: list[bool]
    labels: list[str]
    title: str
    weight: float = 1


def cube_of(path: Path) -> SeriesCube:
    """As the import has it, just before it chooses."""
    with patch.object(assembly, "understand", side_effect=KinwordError("")) as understand:
        try:
            read_table(File.read(path))
        except KinwordError:
            if not understand.called:
                raise
    return series_cube(*understand.call_args.args[1:])


def total_choices(
    table: str, breakdown: BreakdownCategories, code: str
) -> Iterator[LabelledChoice]:
    """Most real totals are labelled so, and need no model. Harder versions of them do."""
    facets = {
        c: replace(facet, text=facet.text or c.text, says_total=facet.says_total or facet.is_total)
        for c, facet in breakdown.facets.items()
        if c != SUM
    }
    total = next((category for category in facets if category.code == code), None)
    parts = [category for category in facets if category != total]
    # The weights stand for how often each case occurs where no label gives the total away.
    orders = [(list(facets), 1.0)]
    if total and len(parts) > 1:
        orders += [([*parts, total], 0.25), ([parts[0], total, *parts[1:]], 0.25), (parts, 1.0)]
    for (order, weight), hidden in product(orders, ("nothing", "words", "words and codes")):
        version = _hiding(hidden, replace(breakdown, facets={c: facets[c] for c in order}))
        evidence, originals = version.evidence(), dict(zip(version.facets, order, strict=True))
        is_right = [*(originals[category] == total for category in evidence), total not in order]
        labels = [*(category.text for category in evidence), ""]
        place = "no total" if total not in order else "a total" if weight == 1 else "a moved total"
        kind = f"{place}, {hidden} hidden"
        candidates = [*evidence.values(), {}]
        yield LabelledChoice(table, kind, candidates, is_right, labels, version.title, weight)


def _hiding(hidden: str, breakdown: BreakdownCategories) -> BreakdownCategories:
    """As if no word for a total were known, or the file had no codes either."""
    new = {
        c: Category(f"part {n}", c.text) if "codes" in hidden else c
        for n, c in enumerate(breakdown.facets, start=10**6)
    }
    facets = {
        new[c]: replace(f, code=new[c].code, says_total=f.says_total and hidden == "nothing")
        for c, f in breakdown.facets.items()
    }
    links = breakdown.parents.items() if "codes" not in hidden else ()
    parents = {part: whole for part, whole in links if part in new and whole in new}
    figures = {new[c]: sample for c, sample in breakdown.figures.items() if c in new}
    return BreakdownCategories(breakdown.title, facets, parents, figures)


def measure_choices(table: str, choice: LeadChoice, answers: str) -> Iterator[LabelledChoice]:
    """The table as it is, and under a title or a file name that names one of its later measures."""
    wanted = [set(answer.split("+")) for answer in answers.split(";")]
    firsts = [parts[0] for parts in choice.measures]
    codes = ({category.code for category in each.key.categories} for each in firsts)
    is_right = [any(answer <= own for answer in wanted) for own in codes]
    labels, title = [each.series.subject for each in firsts], choice.context.topic
    yield LabelledChoice(table, "main measure", choice.evidence(), is_right, labels, title)
    if not (name := firsts[(len(firsts) + 1) // 2 % len(firsts)].label):
        return
    is_right = [each.label == name for each in firsts]
    longer = f"Monthly {name} figures"
    renamed = ("title", (name, "")), ("title", (longer, "")), ("file", (title, f"{name}.csv"))
    for kind, names in renamed:
        evidence = measure_evidence(firsts, *names)
        case = f"a {kind} names it"
        yield LabelledChoice(table, case, evidence, is_right, labels, names[0], RENAMED_WEIGHT)


def labelled(folders: Sequence[Path]) -> dict[str, list[LabelledChoice]]:
    paths = {path.name: path for folder in folders for path in folder.iterdir()}
    answers: dict[str, dict[str, str]] = defaultdict(dict)
    for row in csv.DictReader(LABELS.read_text("utf-8").splitlines(), delimiter="\t"):
        answers[row["file"]][row["dimension"]] = row["code"]
    totals, measures = [], []
    for table, codes in answers.items():
        cube = cube_of(paths[table])
        for at, breakdown in cube.breakdowns.items():
            if code := codes.get(cube.dimensions[at].name):
                totals += total_choices(table, breakdown, code)
        if code := codes.get("(measure)"):
            measures += measure_choices(table, cube.lead_choice(table), code)
    return {"total": totals, "measure": measures}


def with_encoder(choice: LabelledChoice) -> LabelledChoice:
    """Each label's cosine to the title and to prototypes, by the multilingual encoder."""

    def features(label: str) -> dict[str, float]:
        texts = choice.title, *TOTALS, *ASIDES
        cosines = [float(_vector(label) @ _vector(text)) for text in texts]
        return dict(zip(("title", *TOTALS, *ASIDES), cosines, strict=True)) if label else {}

    pairs = zip(choice.candidates, choice.labels, strict=True)
    return replace(choice, candidates=[{**own, **features(label)} for own, label in pairs])


@cache
def _vector(text: str) -> np.ndarray:
    vector = finish(numpy_bert().encode([text or "table"]))[0]
    return vector / np.linalg.norm(vector)


def _matrix(choice: LabelledChoice, names: Sequence[str]) -> np.ndarray:
    return np.array([[each.get(name, 0) for name in names] for each in choice.candidates], float)


def fit(choices: Sequence[LabelledChoice]) -> dict[str, float]:
    """Maximise the likelihood of choosing any right candidate."""
    names = list(dict.fromkeys(name for c in choices for each in c.candidates for name in each))
    usable = [choice for choice in choices if any(choice.is_right)]
    shape = len(usable), max(len(choice.candidates) for choice in usable)
    rows, masks = np.zeros((*shape, len(names))), np.full((2, *shape), -np.inf)
    for at, choice in enumerate(usable):
        count = len(choice.candidates)
        rows[at, :count], masks[0, at, :count] = _matrix(choice, names), 0
        masks[1, at, np.flatnonzero(choice.is_right)] = 0

    counts = np.array([choice.weight for choice in usable])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights + masks
        (every, right), (expected, seen) = logsumexp(scores, axis=2), softmax(scores, axis=2)
        slope = np.einsum("i,ij,ijk->k", counts, expected - seen, rows) + 2 * L2_PENALTY * weights
        return counts @ (every - right) + L2_PENALTY * weights @ weights, slope

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, found.round(2).tolist(), strict=True))


def outcome(choice: LabelledChoice, weights: dict[str, float], model: str) -> str:
    chances = softmax(_matrix(choice, list(weights)) @ list(weights.values()))
    sure = int(chances.argmax()) if chances.max() >= SURE else None
    chosen = sure if model == "total" else main_measure(chances)
    return "asks" if chosen is None else "right" if choice.is_right[chosen] else "wrong"


def cross_validated(choices: Sequence[LabelledChoice], model: str) -> dict[str, list[str]]:
    tables, outcomes = sorted({choice.table for choice in choices}), defaultdict(list)
    for fold in range(FOLDS):
        held = tables[fold::FOLDS]
        weights = fit([choice for choice in choices if choice.table not in held])
        for choice in (choice for choice in choices if choice.table in held):
            outcomes[choice.kind].append(outcome(choice, weights, model))
    return dict(sorted(outcomes.items()))


def print_figures(name: str, choices: dict[str, list[LabelledChoice]]) -> None:
    for model, own in choices.items():
        for kind, outcomes in cross_validated(own, model).items():
            print_row(name, kind, *map(outcomes.count, ("right", "asks", "wrong")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--encoder", action="store_true", help="Also try the encoder's features.")
    options = parser.parse_args()
    choices = labelled(options.folders)
    print_header("Features", "Case", "Right", "Asks", "Wrong")
    print_figures("shipped", choices)
    if options.encoder:
        start = time.process_time()
        encoded = {model: [*map(with_encoder, own)] for model, own in choices.items()}
        seconds = time.process_time() - start
        print_figures("with the encoder", encoded)
        print(f"\nEncoding {_vector.cache_info().currsize} labels took {seconds:.1f} CPU seconds.")
    weights = {model: fit(own) for model, own in choices.items()}
    heading = "# Fitted by `python -m benchmarks.weights.tables` to model-labelled tables.\n\n"
    Path(scoring.__file__).with_name("weights.toml").write_text(heading + tomli_w.dumps(weights))


if __name__ == "__main__":
    main()
