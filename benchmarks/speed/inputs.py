"""The scenarios' input files and stores, made from the public data."""

import json
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, pairwise
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.data import ons
from benchmarks.fresh_store import write_table
from benchmarks.quality.check_reports import thesis_table
from core.cognates.verdicts import Verdict
from core.io.files import File
from core.lexicon.entries import Entry, gloss_text
from core.lexicon.reading import read_dictionary
from core.progress import finish
from core.review.decisions import Decision
from core.text.spelling import search_key
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword import catalogue
from kinword.catalogue.installing import install
from kinword.cognates.browsing import ranking_in_use
from kinword.cognates.ranking import RankingJob
from kinword.cognates.scoring import train_now
from kinword.etymology import judgements
from kinword.home import data_folder
from kinword.lexicon.importing import files_at, import_files

GIELLA = [data_folder() / name for name in ("dict-sme-nob", "dict-sme-fin", "dict-sms-mul")]
DECISIONS = 50_000
_LANGUAGES = tuple(str.split("sma smj sme smn sms sjd fin est krl olo vep izh vot vro liv"))
_FROM_THE_RANKING = 15_000
_REVIEWERS = ["Reviewer 1", "Reviewer 2", "Reviewer 3", "Reviewer 4", "Reviewer 5"]
_VERDICT_WEIGHTS = [60, 10, 25, 5]
_SECOND_OPINIONS = 0.1


@dataclass(frozen=True, slots=True)
class Size:
    """`times` scales every input. Beyond 1, only the North Sami side of the dictionaries grows."""

    name: str
    times: float

    def of(self, real: int) -> int:
        return max(round(real * self.times), 10)


SIZES = (Size("small", 0.01), Size("real", 1), Size("tenfold", 10))


def write_inputs(folder: Path, size: Size) -> None:
    """A file for each command that reads one."""
    rng = random.Random(0)
    north = _dictionary(["dict-sme-nob"], "nob", size.times, rng)
    skolt = _dictionary(["dict-sms-mul", "lang-sms"], "fin", min(size.times, 1), rng)
    for name, rows in (("sme.tsv", north), ("sms.tsv", skolt)):
        write_table(folder / name, ("word", "pos", "gloss", "gloss_lang"), rows)
    write_lines(folder / "words.txt", (row[0] for row in rng.sample(north, size.of(1000))))

    treebank = File.read(next((data_folder() / "UD_North_Sami-Giella").glob("*test.conllu")))
    sentences = [line[9:] for line in treebank.text().splitlines() if line.startswith("# text = ")]
    write_lines(folder / "sentences.txt", islice(cycle(sentences), size.of(300)))

    paradigms = data_folder() / "sigmorphon2019" / "finnish--karelian"
    write_lines(folder / "train.tsv", _lines(paradigms / "karelian-train-low"))
    related = _lines(paradigms / "finnish-train-high")
    write_lines(folder / "related.tsv", related[: size.of(len(related))])
    known = [line.split("\t") for line in _lines(paradigms / "karelian-train-low")]
    lemmas = [line.partition("\t")[0] for line in related[:1000]]
    cells = {f"{lemma}\t\t{tags}" for lemma in lemmas for _, _, tags in known}
    write_lines(folder / "inflect.tsv", rng.sample(sorted(cells), size.of(100)))

    paragraphs = [p for article in ons.split()[0] for p in article.paragraphs if p]
    write_lines(folder / "order.jsonl", map(json.dumps, paragraphs[: size.of(100)]))
    write_lines(folder / "archive.txt", _archive(paragraphs, size))
    write_lines(folder / "prices.tsv", _price_table(size.times))

    for code in ("fin", "est"):
        news = _lines(data_folder() / "ntrex" / f"newstest2019-ref.{code}.txt")
        write_lines(folder / f"{code}.txt", islice(cycle(news), size.of(len(news))))


def _archive(paragraphs: Sequence[Sequence[str]], size: Size) -> Iterator[str]:
    """Articles of ten paragraphs, and never fewer than training needs."""
    long = [" ".join(sentences) for sentences in paragraphs if len(sentences) > 1]
    for start in range(0, max(size.of(200), 80), 10):
        yield from (*long[start : start + 10], "[EOF]")


def _dictionary(
    folders: list[str], gloss_language: str, times: float, rng: random.Random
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
        (first, _, first_gloss, _), (head, pos, gloss, _) = rng.sample(simple, 2)
        rows.append((first + head, pos, first_gloss.split(",")[0][:12] + gloss, gloss_language))
    return rows[:count]


def _price_table(times: float) -> list[str]:
    """The first series, or all of them again for made-up regions of each country."""
    header, *rows = File.read(thesis_table()).unpacked()[0].text().splitlines()
    copies = (row.replace("\t", f"{copy}\t", 1) for copy in range(1, int(times)) for row in rows)
    return [header, *rows[: round(len(rows) * times)], *copies]


def _lines(path: Path) -> list[str]:
    return File.read(path).text().splitlines()


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def write_entries(path: Path, count: int) -> Path:
    """Real entries, as one language, so that they all land in one word list."""
    entries = islice(read_dictionary(files_at(GIELLA[::-1])).entries, count)
    rows = ((e.headword, e.pos, gloss_text(e.glosses), "sme") for e in entries)
    return write_table(path, ("word", "pos", "gloss", "language"), rows)


def store_with(home: Path, data_sets: Iterable[str]) -> Store:
    store = Store.open(home)
    for name in data_sets:
        finish(install(store, catalogue.data_set(name)))
    return store


def team_store(home: Path) -> Store:
    """Every Sami and Finnic dictionary, a ranking, and 50,000 made-up decisions."""
    offered = catalogue.data_sets("dictionary")
    store = store_with(home, [s.name for s in offered if set(s.languages) <= set(_LANGUAGES)])
    import_files(store, [_lift_file(store)])
    train_now(store, RankingJob.of("sme", "sms"), report=lambda _: None)
    judgements.accept(store, "uralex", _LANGUAGES)
    _decide(store, random.Random(0))
    return store


def _lift_file(store: Store) -> File:
    """No Sami or Finnic dictionary is published as LIFT, so the Inari Sami words are made one."""
    entries = (
        f'<entry><lexical-unit><form lang="smn"><text>{escape(word.headword)}</text></form>'
        "</lexical-unit></entry>\n"
        for word in words.words(store, "smn")
    )
    return File("inari.lift", f'<lift version="0.13">\n{"".join(entries)}</lift>'.encode())


def _decide(store: Store, rng: random.Random) -> None:
    """On the top of the ranking, and on words of two languages that are spelled nearly alike."""
    ranking = ranking_in_use(store, "sme", "sms")
    assert ranking is not None
    pairs = list(zip(ranking.a.tolist(), ranking.b.tolist(), strict=True))[:_FROM_THE_RANKING]
    every = [word for code in _LANGUAGES for word in words.words(store, code)]
    every.sort(key=lambda word: search_key(word.spelling))
    alike = [(a.id, b.id) for a, b in pairwise(every) if a.language != b.language]
    made = []
    for pair in pairs + rng.sample(alike, len(alike)):
        first, second = rng.sample(_REVIEWERS, 2)
        verdict, other = rng.choices(list(Verdict), _VERDICT_WEIGHTS, k=2)
        note = f"See page {rng.randrange(900)}" if rng.random() < 0.1 else ""
        made.append(Decision(*pair, verdict, first, note))
        if rng.random() < _SECOND_OPINIONS:
            made.append(Decision(*pair, rng.choice([verdict, other]), second))
    decisions.record(store, made[: DECISIONS - decisions.revision(store)])
