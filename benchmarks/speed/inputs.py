"""Input files at three sizes: a small part of the real data, the real data, and ten times that."""

import json
import random
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from benchmarks.data import ons
from benchmarks.fresh_store import write_table
from benchmarks.quality.check_reports import thesis_table
from core.io.files import File
from core.lexicon.entries import Entry, gloss_text
from core.lexicon.reading import read_dictionary
from kinword.home import data_folder
from kinword.lexicon.importing import files_at


@dataclass(frozen=True, slots=True)
class Size:
    """`times` scales every input. Beyond 1, only the North Sami side of the dictionaries grows."""

    name: str
    times: float

    def of(self, real: int) -> int:
        return max(round(real * self.times), 10)


SIZES = (Size("small", 0.01), Size("real", 1), Size("tenfold", 10))


def write_inputs(folder: Path, size: Size) -> None:
    chance = random.Random(0)
    north = _dictionary(["dict-sme-nob"], "nob", size.times, chance)
    skolt = _dictionary(["dict-sms-mul", "lang-sms"], "fin", min(size.times, 1), chance)
    for name, rows in (("sme.tsv", north), ("sms.tsv", skolt)):
        write_table(folder / name, ("word", "pos", "gloss", "gloss_lang"), rows)
    _write_lines(folder / "words.txt", (row[0] for row in chance.sample(north, size.of(1000))))

    treebank = File.read(next((data_folder() / "UD_North_Sami-Giella").glob("*test.conllu")))
    sentences = [line[9:] for line in treebank.text().splitlines() if line.startswith("# text = ")]
    _write_lines(folder / "sentences.txt", islice(cycle(sentences), size.of(300)))

    paradigms = data_folder() / "sigmorphon2019" / "finnish--karelian"
    _write_lines(folder / "train.tsv", _lines(paradigms / "karelian-train-low"))
    related = _lines(paradigms / "finnish-train-high")
    _write_lines(folder / "related.tsv", related[: size.of(len(related))])
    known = [line.split("\t") for line in _lines(paradigms / "karelian-train-low")]
    lemmas = [line.partition("\t")[0] for line in related[:1000]]
    cells = {f"{lemma}\t\t{tags}" for lemma in lemmas for _, _, tags in known}
    _write_lines(folder / "inflect.tsv", chance.sample(sorted(cells), size.of(100)))

    paragraphs = [p for article in ons.split()[0] for p in article.paragraphs if p]
    _write_lines(folder / "order.jsonl", map(json.dumps, paragraphs[: size.of(100)]))
    _write_lines(folder / "prices.tsv", _price_table(size.times))


def _dictionary(
    folders: list[str], gloss_language: str, times: float, chance: random.Random
) -> list[tuple[str, ...]]:
    """The shortest entries, or all of them followed by made-up compounds of two."""
    entries = read_dictionary(files_at([data_folder() / folder for folder in folders])).entries

    def row(entry: Entry) -> tuple[str, ...]:
        glosses = [gloss for gloss in entry.glosses if gloss.language == gloss_language]
        return entry.headword, entry.pos, gloss_text(glosses), gloss_language

    rows = [found for found in map(row, entries) if found[2] or times >= 1]
    rows.sort(key=lambda found: (len(found[0]) < 5, len(found[0])))
    count, simple = round(len(entries) * times), rows[: len(rows) // 3]
    while len(rows) < count:
        (first, _, first_gloss, _), (head, pos, gloss, _) = chance.sample(simple, 2)
        rows.append((first + head, pos, first_gloss.split(",")[0][:12] + gloss, gloss_language))
    return rows[:count]


def _price_table(times: float) -> list[str]:
    """The first series, or all of them again for made-up regions of each country."""
    header, *rows = File.read(thesis_table()).unpacked()[0].text().splitlines()
    copies = (row.replace("\t", f"{copy}\t", 1) for copy in range(1, int(times)) for row in rows)
    return [header, *rows[: round(len(rows) * times)], *copies]


def _lines(path: Path) -> list[str]:
    return File.read(path).text().splitlines()


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
