"""Tables 3 and 4 of Hauer et al. (2019) and the Finnic pairs, through `kinword inflect`.

`--quick` leaves out Table 4 and the neural systems, which take an hour on two cores.
`--dev` measures on the development sets.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from benchmarks.data import bitexts
from benchmarks.quality.accuracy import print_table, with_interval
from core.forms.projector import Projector
from core.progress import finish
from core.threads import core_count
from kinword.home import data_folder

PAPERS_PAIRS = ["polish--kashubian", "spanish--occitan", "romanian--latin", "hindi--bengali"]
FINNIC_PAIRS = [f"finnish--{name}" for name in ("ingrian", "karelian", "livonian", "votic")]
# The paper's Table 2: how many pairs it took, how many of them to test on, and its threshold.
PAIR_SETTINGS = {"kashubian": (7500, 500, 0.4), "occitan": (5300, 300, 0.4)}
PAIR_SETTINGS |= {"latin": (4612, 312, 0.4), "bengali": (1816, 180, 0.5)}
TABLE_4 = {"kashubian": ("28.6 (1.97)", "49.8 (1.32)"), "occitan": ("47.3 (1.76)", "46.7 (2.15)")}
TABLE_4 |= {"latin": ("5.5 (2.88)", "17.9 (2.26)"), "bengali": ("22.2 (2.92)", "29.8 (2.62)")}

Answers = list[tuple[str, str]]
"""Each true form, with the predicted one."""


class System(NamedTuple):
    """`files` are its options, with ? if it can do without. `paper` is the paper's row."""

    title: str
    name: str
    files: str
    paper: str = ""

    @property
    def is_neural(self) -> bool:
        return self.name.endswith("projection")


SYSTEMS = [
    System("Copy", "copy", "", "12.0 1.0 2.4 1.0"),
    System("Low-resource only", "low-resource", "train", "60 64 14.3 55"),
    System("Low-resource with a word list", "low-resource", "train word-list", "58 63 34 64"),
    System("No projection", "no-projection", "related", "16 7 0.3 n/a"),
    System("Instance projection", "instance-projection", "related pairs word-list?", "28 5 0 0"),
    System("Data projection", "data-projection", "related pairs word-list?", "30 3 0.8 0"),
    System("Data projection with own rows", "data-projection",
           "train related pairs word-list?", "66 23 1.4 17"),
    System("Default, related rows alone", "default", "related"),
    System("Default, related rows and parallel text", "default", "related pairs"),
    System("Default, own rows alone", "default", "train"),
    System("**Default**", "default", "train related"),
    System("Default with a word list", "default", "train related word-list"),
]  # fmt: skip


class Task:
    """One language pair, with its files. The one to be filled has its forms taken out."""

    def __init__(self, pair: str, part: str, scratch: Path) -> None:
        self.related, self.language = pair.split("--")
        source, self.folder = data_folder() / "sigmorphon2019" / pair, scratch / pair
        if not source.exists():
            sys.exit("Run `kinword fetch sigmorphon2019` first.")
        self.folder.mkdir()
        lines = (source / f"{self.language}-{part}").read_text("utf-8").splitlines()
        self.rows = [line.split("\t") for line in lines]
        self.blank = self._write("blank", [f"{lemma}\t\t{tags}" for lemma, _, tags in self.rows])
        self.files = {
            "train": source / f"{self.language}-train-low",
            "related": source / f"{self.related}-train-high",
        }
        if text := bitexts.running_text(self.language):
            self.files["word-list"] = self._write("words", [text])
        self.pairs = self._extract_pairs() if self.language in PAIR_SETTINGS else []

    def can_run(self, system: System) -> bool:
        return all(name in self.files or name.endswith("?") for name in system.files.split())

    def inflect(self, system: System) -> Answers:
        names = [name for name in system.files.replace("?", "").split() if name in self.files]
        options = [part for name in names for part in (f"--{name}", self.files[name])]
        filled = kinword("inflect", self.blank, "--system", system.name, *options)
        return [(row[1].strip(), line[1]) for row, line in zip(self.rows, filled, strict=True)]

    def project(self, *, back: bool) -> Answers:
        """With no word list, since the running text would hold the answers."""
        pairs = [pair[::-1] for pair in self.pairs] if back else list(self.pairs)
        random.Random(0).shuffle(pairs)
        count = min(PAIR_SETTINGS[self.language][1], len(pairs) // 5)
        projector = finish(Projector.from_pairs(pairs[count:]))
        found = finish(projector.project(word for word, _ in pairs[:count]))
        return [(form, best.form) for (_, form), (best,) in zip(pairs, found, strict=False)]

    def _extract_pairs(self) -> list[tuple[str, ...]]:
        most, _, threshold = PAIR_SETTINGS[self.language]
        sides = zip(*bitexts.bitext(self.language), strict=True)
        texts = [self._write(f"side {n}", side) for n, side in enumerate(sides)]
        english = self._write("english", [bitexts.english()])
        table = kinword("parallel", *texts, "--threshold", threshold, "--without", english)
        self.files["pairs"] = self._write("pairs", [*map("\t".join, table[: most + 1])])
        return [tuple(row[:2]) for row in table[1 : most + 1]]

    def _write(self, name: str, lines: Sequence[str]) -> Path:
        (self.folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return self.folder / name


def kinword(*arguments: object) -> list[list[str]]:
    line = [sys.executable, "-m", "kinword", *map(str, arguments)]
    one_core = os.environ | {"OMP_NUM_THREADS": "1"}
    done = subprocess.run(line, capture_output=True, encoding="utf-8", env=one_core, check=False)
    if done.returncode:
        sys.exit(f"kinword {arguments[0]} failed: {done.stderr[-2000:]}")
    return [row.split("\t") for row in done.stdout.splitlines()]


def _accuracy(answers: Answers) -> float:
    return 100 * fmean(true == found for true, found in answers)


def _distance(answers: Answers) -> str:
    return f"{fmean(Levenshtein.distance(*pair) for pair in answers):.2f}"


def print_accuracies(title: str, tasks: Sequence[Task], results: dict, *, paper: bool) -> None:
    rows = []
    for system in SYSTEMS:
        found = [job.result() if (job := results.get((t, system))) else None for t in tasks]
        if any(found):
            cells = [with_interval([a == b for a, b in own]) if own else "–" for own in found]
            mean = f"{fmean(map(_accuracy, found)):.1f}" if all(found) else "–"
            distances = " / ".join(_distance(own) if own else "–" for own in found)
            theirs = [system.paper.replace(" ", " / ")] * paper
            rows.append([system.title, *cells, mean, *theirs, distances])
    names = [f"{task.language.title()} ({len(task.rows):,})" for task in tasks]
    print_table(title, ["System", *names, "Mean", *["Paper"] * paper, "Edit distance"], rows)


def print_projections(projections: dict[tuple[Task, bool], Future[Answers]]) -> None:
    rows = []
    for (task, back), job in projections.items():
        names = [task.related.title(), task.language.title()][:: -1 if back else 1]
        ours = f"{_accuracy(job.result()):.1f} ({_distance(job.result())})"
        rows.append(
            [" to ".join(names), f"{len(task.pairs):,}", ours, TABLE_4[task.language][back]]
        )
    title = "Table 4: cognate projection. Word accuracy (mean edit distance)"
    print_table(title, ["Direction", "Pairs", "Kinword", "Paper"], rows)


def main() -> None:
    quick, part = "--quick" in sys.argv, "dev" if "--dev" in sys.argv else "test"
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(core_count()) as pool:
        tasks = list(pool.map(lambda p: Task(p, part, Path(scratch)), PAPERS_PAIRS + FINNIC_PAIRS))
        slowest_first = sorted(SYSTEMS, key=lambda system: not system.is_neural)
        results = {
            (task, system): pool.submit(task.inflect, system)
            for system in slowest_first
            for task in tasks
            if task.can_run(system) and not (quick and system.is_neural)
        }
        projections = {
            (task, back): pool.submit(task.project, back=back)
            for task in tasks
            for back in (False, True)
            if task.pairs and not quick
        }
        print_accuracies("Table 3: word accuracy (95% interval)", tasks[:4], results, paper=True)
        print_accuracies("From Finnish", tasks[4:], results, paper=False)
        if projections:
            print_projections(projections)


if __name__ == "__main__":
    main()
