"""Is every statistics file read whole, with no help? Kinword's values beside a plain extraction.

The plain extraction knows each file's format in advance, and uses none of Kinword's readers.
"""

import csv
import gzip
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import openpyxl

from benchmarks.markdown import print_header, print_row
from core.errors import KinwordError
from core.io.files import File
from core.tables.labels.topics import UNNAMED
from core.tables.reading import read_table
from kinword.home import data_folder

FOLDERS = ("eurostat-*", "nordic-pxweb", "px", "worldbank-owid")
SUFFIXES = (".gz", ".tsv", ".csv", ".json", ".px", ".xlsx")


def statistics_files() -> list[Path]:
    paths = (path for folder in FOLDERS for path in sorted(data_folder().glob(f"{folder}/*")))
    return [path for path in paths if path.suffix in SUFFIXES]


def plain_cells(path: Path) -> Iterable[object]:
    if path.suffix == ".xlsx":
        rows = openpyxl.load_workbook(path).worksheets[-1].iter_rows(min_col=2, values_only=True)
        return (cell for row in rows for cell in row)
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    text = data.decode("latin-1")
    if path.suffix == ".json":
        document = json.loads(text)
        values = document.get("dataset", document)["value"]
        return values.values() if isinstance(values, dict) else values
    if path.suffix == ".px":
        cells = text.partition("DATA=")[2].replace('"-"', "0")  # A dash is PX's exact zero.
        return re.split(r"[\s;]+", cells)
    lines = text.splitlines()
    if path.suffix != ".csv":
        return (cell.split(" ")[0] for line in lines[1:] for cell in line.split("\t")[1:])
    if "OBS_VALUE" in lines[0]:
        return (row["OBS_VALUE"] for row in csv.DictReader(lines))
    rows = csv.reader(lines, delimiter=";" if '";"' in text else ",")
    return (cell for row in [row for row in rows if len(row) > 3][1:] for cell in row)


def plain_values(path: Path) -> list[float]:
    texts = map(str, plain_cells(path))
    return sorted(float(text) for text in texts if re.fullmatch(r"-?[\d.]*\d(E-?\d+)?", text))


def describe(path: Path) -> Sequence[object]:
    try:
        reading = read_table(File.read(path))
    except KinwordError as error:
        return error, "", "", "", ""
    table, values = reading.table, reading.table.published.value
    figures = np.sort(values[~np.isnan(values)]).tolist()
    areas = sum(bool(area.code) for area in table.areas)
    unnamed = sum(series.subject.startswith(UNNAMED) for series in table.series)
    lost = [problem for problem in reading.problems if ", row " in problem.place]
    agrees = "yes" if figures == plain_values(path) and not lost else "NO"
    return f"{len(figures):,}", agrees, areas, f"{len(table.series):,}", unnamed


def main() -> None:
    print_header("File", "Figures", "Same values", "Areas", "Series", "Without a name")
    for path in statistics_files():
        print_row(f"{path.parent.name}/{path.name}", *describe(path))


if __name__ == "__main__":
    main()
