"""A blind reading of NEURAL against HEURISTIC, on a folder of tables.

    python -m benchmarks.quality.blind_pairs write PAIRS.md KEY.json [--tables FOLDER]
    python -m benchmarks.quality.blind_pairs score VERDICTS.txt KEY.json

Without a folder it takes 14 of `agency-tables`, which the planner has been trained on.
The reader gets only the first file, and writes a line for each pair: "12 A", "13 B" or "14 tie".
"""

import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat, zip_longest
from pathlib import Path

import typer
from scipy.stats import binomtest

from benchmarks.markdown import print_header, print_row
from benchmarks.quality.check_reports import answered
from benchmarks.quality.stories import tables_in
from core.errors import KinwordError
from core.news.brief import Brief
from core.news.planners.outline import Outline
from kinword.news.reports import outline_of, plan_and_write, planner_named

app = typer.Typer()
_TRIES, _RECENT_PERIODS = 40, 24
_INSTRUCTIONS = """\
You edit a news agency's statistics desk. Each pair below has two drafts from the same table.
Which would you rather publish? Take the figures as correct. Write a line for each pair, with its
number and A, B or tie, such as "12 A".
"""


def outlines(path: Path, dice: random.Random) -> Iterator[Outline]:
    """The default story, then others on random areas and recent periods."""
    table, seen = answered(path), set()
    own = [p for p in table.periods if p.frequency is table.periods[-1].frequency]
    drawn = (
        Brief(dice.choice(table.areas).code, dice.choice(own[-_RECENT_PERIODS:]))
        for _ in range(_TRIES)
    )
    for brief in chain([Brief()], drawn):
        try:
            outline = outline_of(table, brief)
        except KinwordError:
            continue
        if (place := (outline.lead.row, outline.lead.period)) not in seen:
            seen.add(place)
            yield outline


def taking_turns(paths: Sequence[Path], seed: int) -> Iterator[tuple[str, Outline]]:
    """A story from each table, then a second from each, and so on. Refused tables are named."""
    each_table, refused = [], []
    for path in paths:
        stories = outlines(path, random.Random(f"{seed} {path.name}"))
        try:
            each_table.append(zip(repeat(path.name), chain([next(stories)], stories)))
        except (KinwordError, StopIteration):
            refused.append(path.name)
    print(f"Refused: {len(refused)} of {len(paths)} tables.", *refused)
    return filter(None, chain.from_iterable(zip_longest(*each_table)))


@app.command()
def write(
    pairs: Path, key: Path, tables: Path | None = None, count: int = 70, seed: int = 0
) -> None:
    """Questions are answered as proposed. Identical texts are not shown, and count as a tie."""
    dice = random.Random(seed)
    stories = list(islice(taking_turns(tables_in(tables, "test"), seed), count))
    if len(stories) < count:
        raise SystemExit(
            f"The tables give only {len(stories)} stories. Add some, or lower --count."
        )
    dice.shuffle(stories)
    shown, answers = [_INSTRUCTIONS], []
    for number, (table, outline) in enumerate(stories, start=1):
        names = dice.sample(["neural", "heuristic"], 2)
        a, b = (plan_and_write(outline, planner_named(name)).report.text for name in names)
        answers.append({"table": table, "A": names[0], "B": names[1], "identical": a == b})
        if a != b:
            shown.append(f"## Pair {number}\n\n### A\n\n{a}\n\n### B\n\n{b}\n")
    pairs.write_text("\n".join(shown), "utf-8")
    key.write_text(json.dumps(answers, indent=1), "utf-8")
    print(f"{len(shown) - 1} pairs to read. Identical: {len(answers) - len(shown) + 1}.")


@app.command()
def score(verdicts: Path, key: Path) -> None:
    said = dict(re.findall(r"(?im)^\D*(\d+)\W+(a|b|tie)\b", verdicts.read_text("utf-8")))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for number, pair in enumerate(json.loads(key.read_text("utf-8")), start=1):
        if not (verdict := "tie" if pair["identical"] else said.get(str(number))):
            raise SystemExit(f"Pair {number} has no verdict.")
        counts[pair["table"]][pair.get(verdict.upper(), "tie")] += 1
    total = sum(counts.values(), Counter[str]())
    print_header("Table", "NEURAL", "HEURISTIC", "Tie")
    for table, own in (*sorted(counts.items()), ("All", total)):
        print_row(table, *(str(own[name]) for name in ("neural", "heuristic", "tie")))
    low, high = binomtest(total["neural"], total.total()).proportion_ci()
    print(
        f"\nNEURAL is preferred in {total['neural'] / total.total():.0%} of all pairs (95% interval"
        f" {low:.0%} to {high:.0%}, which takes one table's pairs to be independent)."
    )


if __name__ == "__main__":
    app()
