"""Whole Finnish and Sami dictionaries, and UraLex's inherited pairs and Finnic loans in them."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.fresh_store import fresh_home, kinword, write_table
from core.cognates.verdicts import Verdict
from core.errors import KinwordError
from core.graphs import connected
from core.io.files import File
from core.lexicon.entries import Entry
from core.lexicon.reading import read_dictionary
from core.text.spelling import unify
from kinword.home import data_folder

SPLITS = {"dev": ("sma", "sms"), "test": ("sme",)}
FOLDS = 6
_DICTIONARIES = {
    "fin": ["dict-fin-nob"],
    "sma": ["dict-sma-mul"],
    "sme": ["dict-sme-nob", "dict-sme-fin"],
    "sms": ["dict-sms-mul", "lang-sms"],
}
_URALEX_IDS = {"fin": "203", "sma": "101", "sme": "105", "sms": "107"}
_GLOSS_LANGUAGES = {"fin", "nob", "swe", "eng", "rus"}
_FINNIC = re.compile("Finnic|Finnish|Karelian")


@dataclass(frozen=True, slots=True)
class KnownPair:
    """`verdict` is cognate for an inherited pair. Pairs that share a word share a `fold`."""

    finnish: str
    sami: str
    verdict: Verdict
    fold: int


@cache
def known_pairs(sami: str) -> list[KnownPair]:
    verdicts = dict(sorted(_related(sami)))
    groups = sorted(map(sorted, connected([((0, x), (1, y)) for x, y in verdicts])))
    order = np.random.default_rng(0).permutation(len(groups))
    folds = {word: int(n) % FOLDS for n, group in zip(order, groups, strict=True) for word in group}
    return [KnownPair(x, y, verdict, folds[0, x]) for (x, y), verdict in verdicts.items()]


@contextmanager
def meanings_hidden(sami: str) -> Iterator[Path]:
    """A fresh store of the two languages, in which no word of a known pair has a gloss."""
    pairs = known_pairs(sami)
    hidden = {"fin": {pair.finnish for pair in pairs}, sami: {pair.sami for pair in pairs}}
    with fresh_home() as home:
        for code in hidden:
            header, rows = ("word", "pos", "gloss", "gloss_lang"), _table(code, hidden[code])
            kinword("import", write_table(home / f"{code}.tsv", header, rows), "--lang", code)
        yield home


def _table(language: str, hidden: set[str]) -> Iterator[tuple[str, str, str, str]]:
    """A hidden word is one row, so that its spelling names one word of the store."""
    for spelling, entries in _entries(language).items():
        if spelling in hidden:
            parts = {entry.pos for entry in entries} - {""}
            yield spelling, parts.pop() if len(parts) == 1 else "", "", ""
            continue
        for entry in entries:
            # Only the lexc file leaves the language of its glosses, Finnish, unsaid.
            unsaid = "fin" if ".lexc" in entry.place else ""
            glosses = [(gloss.text, gloss.language or unsaid) for gloss in entry.glosses]
            glosses = [gloss for gloss in glosses if gloss[1] in _GLOSS_LANGUAGES]
            yield from ((spelling, entry.pos, *gloss) for gloss in glosses or [("", "")])


def _related(sami: str) -> Iterator[tuple[tuple[str, str], Verdict]]:
    """A loan that UraLex calls only possible is neither inherited nor a loan."""
    borrowed = {
        row["Target_Form_ID"]: row["Likelihood"]
        for row in _uralex("borrowings")
        if _FINNIC.search(row["SourceLanguoid"])
    }
    forms = {
        code: [row for row in _uralex("forms") if row["Language_ID"] == _URALEX_IDS[code]]
        for code in ("fin", sami)
    }
    for x, y in product(*forms.values()):
        if (x["Parameter_ID"], x["form_set"]) != (y["Parameter_ID"], y["form_set"]):
            continue
        pair = _headword(x["Form"], "fin"), _headword(y["Form"], sami)
        if all(pair) and borrowed.get(y["ID"]) in ("clear", "probable"):
            yield pair, Verdict.LOAN
        elif all(pair) and y["ID"] not in borrowed and x["Cognacy"] == y["Cognacy"]:
            yield pair, Verdict.COGNATE


def _headword(form: str, language: str) -> str:
    """The first variant that the dictionary has, without UraLex's marks of length, or ""."""
    plain = re.sub(r"\[.*?\]|[()*?ˈ]|etc\.", "", form).translate(str.maketrans("ēīōū", "eiou"))
    variants = (unify(variant.strip(" -"), language) for variant in re.split("[~,/;]", plain))
    return next((variant for variant in variants if variant in _entries(language)), "")


@cache
def _entries(language: str) -> dict[str, list[Entry]]:
    folders = [_folder(name) for name in _DICTIONARIES[language]]
    paths = sorted(path for folder in folders for path in folder.iterdir())
    files = [File.read(path) for path in paths if path.suffix in (".xml", ".lexc")]
    entries = defaultdict(list)
    for entry in read_dictionary(files, language=language).entries:
        entries[unify(entry.headword, language)].append(entry)
    return dict(entries)


def _uralex(table: str) -> list[dict[str, str]]:
    with (_folder("uralex") / "cldf" / f"{table}.csv").open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def _folder(name: str) -> Path:
    if not (data_folder() / name).exists():
        raise KinwordError(f"{name} is not downloaded. Run `kinword fetch {name}`.")
    return data_folder() / name
