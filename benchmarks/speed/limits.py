"""Input beyond each limit is refused quickly, and the cost of input below them grows linearly.

Each case is a whole command, under a cap on its address space and processor time. POSIX only.
"""

import gzip
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import xlsxwriter

from benchmarks.markdown import print_header, print_row
from benchmarks.speed.timing import peak_until_exit, processor_seconds
from core.io import limits

CAP_BYTES = 3_000 * limits.MEGABYTE
CAP_SECONDS = 60
SIZES = (100_000, 400_000)
MOST_GROWTH = 1.5
"""Of the cost of one row, between the two sizes."""

Content = bytes | str


class Outcome(NamedTuple):
    status: int
    message: str
    seconds: float
    megabytes: float


def run(command: str, name: str, content: Content) -> Outcome:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))

    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as messages:
        path = Path(folder, name)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        before = processor_seconds()
        process = subprocess.Popen(
            [sys.executable, "-m", "kinword", *command.split(), path],
            stdout=subprocess.DEVNULL,
            stderr=messages,
            env=os.environ | {"KINWORD_HOME": folder},
            preexec_fn=cap,
        )
        peak = peak_until_exit(process)
        messages.seek(0)
        return Outcome(process.returncode, messages.read(), processor_seconds() - before, peak)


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


def refusals() -> bool:
    print_header("Input", "Refused in one line", "Processor seconds", "MB")
    passed = []
    for case, (command, name, make) in BEYOND.items():
        status, message, seconds, megabytes = run(command, name, make())
        passed.append(status == 1 and message.startswith("a") and message.count("\n") == 1)
        verdict = "yes" if passed[-1] else f"NO: {message[-200:]}"
        print_row(case, verdict, f"{seconds:.1f}", f"{megabytes:,.0f}")
    return all(passed)


def growth() -> bool:
    """The cost of a row is what a file costs beyond one of 100 rows."""
    sizes = " and ".join(f"{size:,}" for size in SIZES)
    print_header("Input", f"Microseconds a row at {sizes} rows", "Bytes a row", "Linear")
    passed = []
    for case, (command, name, make) in BELOW.items():
        least, *runs = (run(command, name, make(size)) for size in (100, *SIZES))
        times = [1e6 * (r.seconds - least.seconds) / n for r, n in zip(runs, SIZES, strict=True)]
        memory = [
            1e6 * (r.megabytes - least.megabytes) / n for r, n in zip(runs, SIZES, strict=True)
        ]
        is_linear = all(large < MOST_GROWTH * small for small, large in (times, memory))
        passed.append(is_linear and not any(outcome.status for outcome in runs))
        costs = (", ".join(f"{cost:,.0f}" for cost in costs) for costs in (times, memory))
        print_row(case, *costs, "yes" if passed[-1] else "NO")
    return all(passed)


def main() -> None:
    refused = refusals()
    print()
    sys.exit(not (growth() and refused))


if __name__ == "__main__":
    main()
