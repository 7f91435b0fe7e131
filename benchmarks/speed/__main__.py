"""The speed benchmark: python -m benchmarks.speed [NAME...]

Without a name, every scenario runs. `scaling` and `limits` name all their parts. A scenario is a
generator that gets an empty KINWORD_HOME and yields the rows of its table.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.fresh_store import fresh_home
from benchmarks.markdown import print_header, print_row
from benchmarks.speed import cognates, limits, newsroom, publication, roots, scaling, words
from benchmarks.speed.inputs import SIZES
from benchmarks.speed.measuring import Results

SCENARIOS: dict[str, Callable[[Path], Results]] = {
    "lexicon": words.lexicon,
    "meanings": words.meanings,
    "forms": words.forms,
    "cognates": cognates.ranking,
    "review": cognates.review,
    "roots": roots.roots,
    "team": cognates.team,
    "load": cognates.load,
    "publication": publication.publication,
    "tables": newsroom.tables,
    "news": newsroom.news,
    "ordering": newsroom.ordering,
    **{f"scaling-{size.name}": partial(scaling.scaling, size=size) for size in SIZES},
    "crash": limits.crashes,
    "limits-beyond": limits.refusals,
    "limits-below": limits.growth,
}


def named(name: str) -> list[str]:
    found = [key for key in SCENARIOS if name in (key, key.partition("-")[0])]
    if not found:
        sys.exit(f"There is no scenario {name}. Choose among: {', '.join(SCENARIOS)}.")
    return found


def main(names: list[str]) -> None:
    for name in [key for given in names for key in named(given)] or SCENARIOS:
        print(f"\n## {name}\n")
        print_header("Step", "Measured", "Memory")
        with fresh_home() as home:
            for step, measured, megabytes in SCENARIOS[name](home):
                print_row(step, measured, f"{megabytes:,.0f} MB" if megabytes else "")


if __name__ == "__main__":
    main(sys.argv[1:])
