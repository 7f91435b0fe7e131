"""Reflex prediction on the SIGTYP 2022 lists through `kinword reflexes`, beside LingRex.

`--dev` holds sets out of the training files, and never reads the test files.
`--quick` leaves LingRex out.
"""

import logging
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean
from time import process_time

from rapidfuzz.distance import Levenshtein

from benchmarks.fresh_store import fresh_home, kinword, write_table
from benchmarks.quality.accuracy import print_table
from kinword.home import data_folder

Sets = list[dict[str, str]]
"""The rows of a table. Each has `COGID` and a cell for each language."""


def read(path: Path) -> Sets:
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def words_of(row: dict[str, str]) -> dict[str, str]:
    return {name: cell for name, cell in row.items() if name != "COGID" and cell not in ("", "?")}


def test_split(folder: Path) -> tuple[Sets, Sets, Sets]:
    """The sets to train on, those with a `?`, and for each of those a row with the answer."""
    training, asked, answers = (
        read(folder / f"{name}-0.10.tsv") for name in ("training", "test", "solutions")
    )
    by_id = {row["COGID"]: row for row in answers}
    return training, asked, [by_id[row["COGID"]] for row in asked]


def development_split(folder: Path) -> tuple[Sets, Sets, Sets]:
    """Every other one of the fullest fifth is held out, since the task tests its fullest sets."""
    sets = read(folder / "training-0.10.tsv")
    held = sorted(sets, key=lambda row: -len(words_of(row)))[: len(sets) // 5 : 2]
    cases = [(row | {language: "?"}, row) for row in held for language in words_of(row)]
    return [row for row in sets if row not in held], [a for a, _ in cases], [b for _, b in cases]


def by_kinword(training: Sets, asked: Sets) -> Sets:
    with fresh_home() as home:
        train, file = (
            write_table(home / name, list(rows[0]), [list(row.values()) for row in rows])
            for name, rows in (("training.tsv", training), ("asked.tsv", asked))
        )
        return kinword("reflexes", file, "--train", train)


def by_lingrex(training: Sets, asked: Sets) -> Sets:
    """Correspondence patterns and CorPaR (List et al. 2022), the method of the task's baseline."""
    from lingrex.reconstruct import PatternReconstructor, transform_alignment

    logging.disable(logging.INFO)
    words = [
        [language, row["COGID"], word.replace(" ", ""), word.split(), word.split(), number]
        for number, row in enumerate(training, start=1)
        for language, word in words_of(row).items()
    ]
    header = ["doculect", "concept", "form", "tokens", "alignment", "cogid"]
    filled = [dict(row) for row in asked]
    for target in list(asked[0])[1:]:
        wordlist = {number: list(row) for number, row in enumerate([header, *words])}
        model = PatternReconstructor(wordlist, target, ref="cogid", fuzzy=False)
        model.fit(func=partial(transform_alignment, align=True))
        for row in filled:
            if row[target] == "?":
                known = words_of(row)
                segments = model.predict([word.split() for word in known.values()], list(known))
                row[target] = " ".join(segments)
    return filled


def mean_distance(asked: Sets, filled: Sets, answers: Sets) -> float:
    """In segments, averaged over each language's words and then over the languages."""
    distances = defaultdict(list)
    for question, row, answer in zip(asked, filled, answers, strict=True):
        for language in (name for name, cell in question.items() if cell == "?"):
            found, true = row[language].split(), answer[language].split()
            distances[language].append(Levenshtein.distance(found, true))
    return fmean(map(fmean, distances.values()))


def main() -> None:
    split = development_split if "--dev" in sys.argv else test_split
    systems: dict[str, Callable[[Sets, Sets], Sets]] = {"Kinword": by_kinword}
    systems |= {} if "--quick" in sys.argv else {"LingRex": by_lingrex}
    figures: dict[str, list[float]] = defaultdict(list)
    for folder in sorted(
        path for path in (data_folder() / "sigtyp2022").iterdir() if path.is_dir()
    ):
        training, asked, answers = split(folder)
        for system in systems.values():
            start = process_time()
            distance = mean_distance(asked, system(training, asked), answers)
            figures[folder.name] += [distance, process_time() - start]
    figures["Mean"] = [*map(fmean, zip(*figures.values(), strict=True))]
    header = ["List", *(title for name in systems for title in (name, "CPU seconds"))]
    rows = [
        [name, *(f"{figure:.{0 if n % 2 else 3}f}" for n, figure in enumerate(own))]
        for name, own in figures.items()
    ]
    print_table("Mean edit distance in segments", header, rows)


if __name__ == "__main__":
    main()
