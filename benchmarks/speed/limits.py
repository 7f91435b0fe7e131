"""Scenarios on robustness: input beyond each limit, growth below the limits, and crashes.

Each input goes to a whole command, under a cap on its memory and processor time. POSIX only.
"""

import gzip
import io
import json
import os
import resource
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import xlsxwriter

from benchmarks.fresh_store import fresh_home
from benchmarks.speed.measuring import (
    Cost,
    Result,
    Results,
    result,
    run_python,
)
from core.io import limits
from tests.support.crashing import WORK, crash

KILLS = 100
CAP_BYTES = 3_000 * limits.MEGABYTE
CAP_SECONDS = 60
BASE_SIZE = 100_000
"""A tiny file is a poor base: its peak memory is set by libraries that load after the reading."""
SIZES = (250_000, 500_000)
MOST_GROWTH = 1.5
"""Of the cost of one row, between the two sizes."""

Content = bytes | str


def run_capped(command: str, name: str, content: Content) -> tuple[Cost, int, str]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))

    with fresh_home() as home:
        (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_python("-m", "kinword", *command.split(), home / name, prepare=cap)


def zipped(members: dict[str, bytes]) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def workbook(cells: dict[tuple[int, int], str]) -> bytes:
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        sheet = book.add_worksheet()
        for place, text in cells.items():
            sheet.write_string(*place, text)
    return stream.getvalue()


def jsonstat(sizes: dict[str, int], values: object) -> str:
    def codes(name: str, size: int) -> list[str]:
        return [str(1900 + n) if name == "time" else f"{name} {n}" for n in range(size)]

    dimension = {name: {"category": {"index": codes(name, n)}} for name, n in sizes.items()}
    frame = {"id": list(sizes), "size": list(sizes.values()), "dimension": dimension}
    return json.dumps(frame | {"value": values})


def px(sizes: dict[str, int], cells: int) -> str:
    lines = ["STUB=" + ",".join(f'"{name}"' for name in sizes)]
    for name, size in sizes.items():
        lines.append(f'VALUES("{name}")=' + ",".join(f'"{1900 + n}"' for n in range(size)))
    return ";\n".join([*lines, "DATA=" + " ".join(map(str, range(cells))), ""])


def repeated(row: str, rows: int) -> str:
    return "".join(row.format(n=n, area=n // 100, year=1900 + n % 100) for n in range(rows))


IMPORT = "import --lang sme"
MEGABYTE_OF_ROWS = b"a\n" * (limits.MEGABYTE // 2)
VAST = dict.fromkeys("abcdefg", 1000) | {"time": 100}

BEYOND: dict[str, tuple[str, str, Callable[[], Content]]] = {
    "A file of 201 MB": (IMPORT, "a.csv", lambda: MEGABYTE_OF_ROWS * 201),
    "A gzip that unpacks to 5 GB": (
        "table",
        "a.gz",
        lambda: gzip.compress(MEGABYTE_OF_ROWS) * 5000,
    ),
    "A zip that unpacks to 501 MB": (
        IMPORT,
        "a.zip",
        lambda: zipped(dict.fromkeys(map("{}.csv".format, range(501)), MEGABYTE_OF_ROWS)),
    ),
    "3 million rows": (IMPORT, "a.csv", lambda: "word\r" + "a\r" * 3_000_000),
    "3 million lines of lexc": (IMPORT, "a.lexc", lambda: "a N ;\n" * 3_000_000),
    "21 million cells": ("table", "a.csv", lambda: ("1," * 1000 + "\n") * 21_000),
    "A line of 100 MB": (IMPORT, "a.csv", lambda: "word\n" + "a" * 100 * limits.MEGABYTE),
    "5,000 columns of labels": ("table", "a.csv", lambda: f"{'a,' * 5000}2020\n{'b,' * 5000}1"),
    "One far-off cell": (IMPORT, "a.xlsx", lambda: workbook({(0, 0): "word", (999_999, 999): "x"})),
    "11 million XML elements": (IMPORT, "a.xml", lambda: f"<r>{'<e/>' * 11_000_000}</r>"),
    "XML nested a million deep": (IMPORT, "a.xml", lambda: "<r>" * 1_000_000),
    "JSON nested a million deep": ("table", "a.json", lambda: "[" * 1_000_000),
    "21 million JSON values": ("table", "a.json", lambda: f"[{'[],' * 21_000_000}[]]"),
    "JSON-stat that declares 10²³ cells": ("table", "a.json", lambda: jsonstat(VAST, {10**22: 1})),
    "PX that declares 10²³ cells": ("table", "a.px", lambda: px(VAST, 2)),
}

BELOW: dict[str, tuple[str, str, Callable[[int], Content]]] = {
    "Words in CSV": (IMPORT, "a.csv", lambda n: "word,gloss\n" + repeated("w{n}x,g{n}\n", n)),
    "Words in XLSX": (
        IMPORT,
        "a.xlsx",
        lambda n: workbook({(row, 0): f"w{row}x" if row else "word" for row in range(n + 1)}),
    ),
    "Words in XML": (
        IMPORT,
        "a.xml",
        lambda n: "<r>" + repeated("<e><l>w{n}x</l><mg><t>g{n}</t></mg></e>\n", n) + "</r>",
    ),
    "Figures in CSV": (
        "table",
        "a.csv",
        lambda n: "area,year,value\n" + repeated("A{area},{year},{n}.5\n", n),
    ),
    "Figures in JSON-stat": (
        "table",
        "a.json",
        lambda n: jsonstat({"geo": n // 100, "time": 100}, list(range(n))),
    ),
    "Figures in PX": ("table", "a.px", lambda n: px({"area": n // 100, "time": 100}, n)),
}


def refusals(_home: Path) -> Results:
    """Each input must be refused in one line that names the file."""
    failed = []
    for case, (command, name, make) in BEYOND.items():
        cost, status, message = run_capped(command, name, make())
        if status != 1 or not message.startswith("a") or message.count("\n") != 1:
            failed.append(f"{case}: {message[-200:]}")
        yield result(case, cost)
    if failed:
        sys.exit("\n".join(["Not refused in one line:", *failed]))


def growth(_home: Path) -> Results:
    """The cost of a row must not grow. It is what a file costs beyond one of the base size."""
    failed = []
    for case, (command, name, make) in BELOW.items():
        runs = [run_capped(command, name, make(size)) for size in (BASE_SIZE, *SIZES)]
        least, *costs = (cost for cost, _, _ in runs)
        per_row = []
        for size, cost in zip(SIZES, costs, strict=True):
            micros = 1e6 * (cost.cpu_seconds - least.cpu_seconds) / (size - BASE_SIZE)
            memory = 1e6 * (cost.megabytes - least.megabytes) / (size - BASE_SIZE)
            per_row.append((micros, memory))
            measured = f"{micros:,.0f} µs of CPU and {memory:,.0f} bytes a row"
            yield Result(f"{case}, {size:,} rows", measured, cost.megabytes)
        is_linear = all(large < MOST_GROWTH * small for small, large in zip(*per_row, strict=True))
        if not is_linear or any(status for _, status, _ in runs):
            failed.append(case)
    if failed:
        sys.exit(f"Failed, or not linear: {', '.join(failed)}")


def crashes(home: Path) -> Results:
    """Kill Kinword at seeded random moments. It stops at the first thing that is lost."""
    with mock.patch.dict(os.environ, KINWORD_ENCODER="none"):
        acknowledged = crash(home, kills=KILLS, seed=0)
    for kind, count in acknowledged.items():
        step = f"Killed {KILLS // len(WORK)} times while {kind}"
        yield Result(step, f"{count:,} acknowledged, and all found again")
