"""What Kinword asks or tells about each of the agencies' tables, for an editor to judge."""

import argparse
import hashlib
from collections import Counter
from pathlib import Path

from core.errors import KinwordError
from core.io.files import File
from core.tables.reading import read_table
from core.tables.recipe import proposed_answers
from core.tables.table import Table
from kinword.home import data_folder
from tests.support.news_desk import planned

TEST_SIZE = 14
SUFFIXES = (".csv", ".json", ".xls")
OPENED = ("WEO_Data.xls", "annual-co2-emissions-per-country.csv")


def split_of(folder: Path, split: str) -> list[Path]:
    """The test split has the names with the lowest SHA-256, less those opened beforehand."""
    paths = sorted(path for path in folder.iterdir() if path.suffix in SUFFIXES)
    unseen = (path for path in paths if path.name not in OPENED)
    test = sorted(unseen, key=lambda p: hashlib.sha256(p.name.encode()).hexdigest())[:TEST_SIZE]
    return [path for path in paths if (path in test) == (split == "test")]


def tables_in(folder: Path | None, split: str) -> list[Path]:
    """The files of a folder or, without one, a split of `agency-tables`."""
    if folder is None:
        return split_of(data_folder() / "agency-tables", split)
    return sorted(path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")


def print_story(table: Table, *, paragraphs: int | None) -> None:
    report = planned(table).report
    print(f"**{report.headline.text}**", *report.prose[:paragraphs], *report.footer, sep="\n\n")


def print_table(path: Path, *, paragraphs: int | None) -> str:
    """How it fared."""
    print(f"\n## {path.name}\n")
    try:
        table = read_table(File.read(path)).table
        for doubt in table.doubts:
            print(f"Question: {doubt.question} Proposed: {doubt.proposed}\n")
        print_story(proposed_answers(table).applied_to(table), paragraphs=paragraphs)
    except KinwordError as error:
        print(f"Refused or asked: {error}")
        return "refused"
    return "told after a question" if table.doubts else "told without a question"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--tables", type=Path, help="A folder of tables, in place of the split.")
    parser.add_argument("--paragraphs", type=int, help="Print only so many of each report.")
    parser.add_argument("files", nargs="*", type=Path, help="Other tables, in place of the split.")
    options = parser.parse_args()
    paths = options.files or tables_in(options.tables, options.split)
    fared = Counter(print_table(path, paragraphs=options.paragraphs) for path in paths)
    print(f"\nOf {len(paths)} tables: {', '.join(f'{n} {how}' for how, n in fared.items())}.")


if __name__ == "__main__":
    main()
