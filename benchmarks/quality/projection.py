"""Projection on the Álgu split through `kinword project`. `--dev` uses the development split."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.data import algu
from benchmarks.fresh_store import fresh_home, kinword, write_table
from benchmarks.quality.accuracy import print_table, with_interval

Pairs = Sequence[tuple[str, str]]


def headwords(language: str) -> list[str]:
    return [word.headword for word in algu.vocabularies()[language].words]


def spelt(key: tuple[str, str], pairs: algu.Pairs) -> Pairs:
    a, b = map(headwords, key)
    return [(a[i], b[j]) for i, j in pairs[key]]


def load(home: Path, key: tuple[str, str], confirmed: Pairs, dictionary: Sequence[str]) -> None:
    """The store gets the confirmed pairs, their words, and the second language's `dictionary`."""
    a, b = key
    lists = {a: [x for x, _ in confirmed], b: [*(y for _, y in confirmed), *dictionary]}
    for language, words in lists.items():
        rows = [(word,) for word in dict.fromkeys(words)]
        kinword("import", write_table(home / f"{language}.tsv", ["word"], rows), "--lang", language)
    header = ["lang_a", "word_a", "lang_b", "word_b", "verdict"]
    labels = [(a, x, b, y, "cognate") for x, y in confirmed]
    kinword("labels", write_table(home / "labels.tsv", header, labels))


def measure(key: tuple[str, str], split: algu.Split, *, dictionary: bool) -> list[str]:
    cognates, forms = defaultdict(set), defaultdict(list)
    for word, cognate in spelt(key, split.test):
        cognates[word].add(cognate)
    with fresh_home() as home:
        load(home, key, spelt(key, split.train), headwords(key[1]) if dictionary else [])
        words = write_table(home / "words.txt", [], [(word,) for word in cognates])
        for row in kinword("project", *key, "--words", words, "--top", 5):
            forms[row["word"]].append(row)
    first = [forms[word][0]["form"] in true for word, true in cognates.items()]
    among = fmean(any(row["form"] in true for row in forms[w]) for w, true in cognates.items())
    stated = fmean(float(forms[word][0]["probability"]) for word in cognates)
    sizes = f"{len(split.train[key]):,} / {len(cognates):,}"
    figures = with_interval(first), f"{100 * among:.1f}", f"{100 * stated:.1f}"
    return [" to ".join(key), "yes" if dictionary else "no", sizes, *figures]


def main() -> None:
    split = algu.split("dev" if "--dev" in sys.argv else "test")
    rows = [
        measure(key, split, dictionary=dictionary)
        for key in (("sme", "sms"), ("sma", "sme"))
        for dictionary in (False, True)
    ]
    header = [
        "Direction",
        "Dictionary",
        "Pairs / words",
        "First form",
        "In five",
        "Stated probability",
    ]
    print_table("Per cent right (95% interval)", header, rows)


if __name__ == "__main__":
    main()
