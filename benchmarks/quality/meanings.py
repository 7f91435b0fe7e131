"""Finding Inari Sami translations of North Sami words by meaning, with each step on and off.

North Sami has Norwegian glosses only, and Inari Sami Finnish ones. Apertium's dictionary of the two
gives the answers and is never imported. A quarter of its words are for development.

Usage: python -m benchmarks.quality.meanings [default]
"""

import shutil
import sys
import zlib
from collections import defaultdict
from pathlib import Path

from benchmarks.fresh_store import fresh_home, kinword
from benchmarks.markdown import print_header, print_row
from core.io.files import File
from core.lexicon.reading import read_dictionary
from core.meanings.recipe import DEFAULT, Step
from core.progress import finish
from kinword import catalogue

PAPER = {
    "Paper: centroid of the whole encoder's glosses": Step.NETWORK,
    "+ Raunak's reduction": Step.RAUNAK,
    "+ Procrustes alignment": Step.ALIGNMENT,
    "+ 20 refinements with CSLS": Step.REFINEMENT,
    "+ fine-tuning on UD_North_Sami-Giella": Step.FINE_TUNING,
    "+ realignment": Step.REALIGNMENT,
}
CHANGES = {
    "without learning from the bridge": Step.ADAPTATION,
    "without whitening": Step.WHITENING,
    "with one vector a word": Step.SENSES,
    "with Raunak's reduction for whitening": Step.RAUNAK,
    "with the whole encoder": Step.NETWORK,
    "with Procrustes alignment": Step.ALIGNMENT,
    "with fine-tuning on UD_North_Sami-Giella": Step.FINE_TUNING,
    "with realignment": Step.REALIGNMENT,
}


def dictionary_files(name):
    return [path for path in finish(catalogue.download(name)) if path.suffix in (".xml", ".dix")]


def load(*names):
    for name in names:
        kinword("import", *dictionary_files(name))


def answers():
    """The Inari translations of each North Sami word, among the words that are loaded."""
    sme, smn = ({row["word"] for row in kinword("words", code)} for code in ("sme", "smn"))
    found = defaultdict(set)
    for entry in read_dictionary(map(File.read, dictionary_files("apertium-sme-smn"))).entries:
        if entry.language == "sme" and entry.headword in sme:
            found[entry.headword] |= {gloss.text for gloss in entry.glosses} & smn
    return {word: own for word, own in found.items() if own}


def build(recipe):
    switches = (("--with" if step in recipe else "--without", step) for step in Step)
    kinword("meanings", "build", *(word for switch in switches for word in switch))


def report(title, home, gold):
    """Homonyms' lists are merged, so that each spelling gets ten guesses in all."""
    queries = Path(home, "queries.txt")
    queries.write_text("\n".join(gold), "utf-8")
    rows = kinword("similar", "sme", "smn", "--words", queries)
    guesses = defaultdict(dict)
    for row in sorted(rows, key=lambda row: -float(row["similarity"])):
        guesses[row["word_a"]][row["word_b"]] = None

    def precision(k, development):
        words = [word for word in gold if (zlib.crc32(word.encode()) % 4 == 0) == development]
        right = sum(bool(gold[word] & {*list(guesses[word])[:k]}) for word in words)
        return f"{100 * right / len(words):.1f}"

    print_row(title, precision(10, True), precision(1, False), precision(10, False))


def main(only_default=False):
    print_header("System", "Development P@10", "Test P@1", "Test P@10")
    with fresh_home() as home:
        load("dict-sme-nob", "dict-smn-fin", "dict-fin-nob")
        gold = answers()
        report("**Kinword's defaults**", home, gold)
        if not only_default:
            kinword("fetch", "UD_North_Sami-Giella")
            for title, step in CHANGES.items():
                build(DEFAULT ^ {step})
                report(f"Defaults {title}", home, gold)
            for count, title in enumerate(PAPER, start=1):
                build(set(list(PAPER.values())[:count]))
                report(title, home, gold)
            without_bridge(home / "cache", gold)
    print(f"\n{len(gold):,} words in all.")


def without_bridge(encoded_glosses, gold):
    """The glosses' vectors are copied only to save the time of encoding them again."""
    with fresh_home() as home:
        load("dict-sme-nob", "dict-smn-fin")
        shutil.copytree(encoded_glosses, home / "cache")
        report("**No bridge loaded**", home, gold)
        kinword("meanings", "build", "--without", "smoothing")
        report("No bridge loaded, without smoothing", home, gold)


if __name__ == "__main__":
    main(only_default="default" in sys.argv[1:])
