"""Does every dictionary import whole? Kinword's counts beside counts made by other means.

The independent counts use the standard library alone, and none of Kinword's readers.
"""

import csv
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from xml.parsers import expat

from benchmarks.markdown import print_header, print_row
from core.lexicon.editions import Target
from core.lexicon.reading import read_dictionary
from core.progress import finish
from db.lexicon import dictionaries
from db.store import Store
from kinword.home import data_folder
from kinword.lexicon.importing import files_at, import_reading

FOLDERS = (
    "dict-* lang-* wiktionary apertium-* uralex iecor cldflex python-sil-lift dictionaria-daakaka "
    "edictor tei-lex0"
)
LANGUAGES = {"dictionaria-daakaka": "bpa"}


def count_xml(path: Path) -> int:
    """Entry elements. An Apertium pair, outside the paradigms, is an entry in each language."""
    open_tags: list[str] = []
    count = 0

    def start(tag: str, _attributes: object) -> None:
        nonlocal count
        if path.suffix == ".dix":
            count += 2 * (tag == "e" and "section" in open_tags)
        else:
            count += tag in ("e", "entry")
        open_tags.append(tag)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: open_tags.pop()
    parser.Parse(path.read_bytes(), True)
    return count


def count_lines(pattern: str) -> Callable[[Path], int]:
    return lambda path: len(re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE))


def count_forms(path: Path) -> int:
    """The rows of a CLDF form table."""
    if path.name != "forms.csv":
        return 0
    with path.open(encoding="utf-8", newline="") as stream:
        return sum(1 for _ in csv.DictReader(stream))


COUNTERS = {
    **dict.fromkeys((".xml", ".lift", ".dix"), count_xml),
    ".lexc": count_lines(r"^[^!\s].*;"),
    ".sfm": count_lines(r"^\\lx\b"),
    ".tsv": count_lines(r"^(?!ID\t|#).*\t"),
    ".csv": count_forms,
}


def measure(folder: Path) -> tuple[int, int, int, int, int]:
    """Entries in the files, in a fresh store and itemised as skipped; extra records; and words.

    An entry is known by its place. Each further spelling or part of speech is an extra record.
    """
    paths = [path for path in folder.rglob("*") if path.suffix in COUNTERS]
    counted = sum(COUNTERS[path.suffix](path) for path in paths)
    reading = read_dictionary(files_at([folder]), LANGUAGES.get(folder.name))
    with tempfile.TemporaryDirectory() as home:
        store = Store.open(Path(home))
        (edition,) = finish(import_reading(store, reading, Target(folder.name)))
        records = dictionaries.records(store)
        stored = len(
            {(r.part_id, r.entry.place, r.entry.position, r.entry.language) for r in records}
        )
        skipped = sum(p.skipped for p in dictionaries.problems(store, edition.dictionary.id))
        store.close()
    return counted, stored, skipped, len(records) - stored, len(edition.added)


def main() -> None:
    print_header(
        "Data", "Counted", "Stored", "Itemised as skipped", "Unexplained", "Extra", "Words"
    )
    unexplained = 0
    for pattern in FOLDERS.split():
        for folder in sorted(data_folder().glob(pattern)):
            counted, stored, skipped, extra, words = measure(folder)
            missing = counted - stored - skipped
            unexplained += abs(missing)
            figures = (f"{n:,}" for n in (counted, stored, skipped, missing, extra, words))
            print_row(folder.name, *figures)
    sys.exit(bool(unexplained))


if __name__ == "__main__":
    main()
