"""Parallel and running text for the four language pairs of Hauer et al. (2019)."""

import csv
from pathlib import Path

from babel.messages.pofile import read_po

from kinword.home import data_folder

Bitext = list[tuple[str, str]]
"""Lines of the related language, each with its translation."""


def bitext(language: str) -> Bitext:
    """Empty for a language that has none."""
    if language == "kashubian":
        stems = [f"pl-csb-data/bilingual/{name}.csb-pl" for name in ("GNOME", "KDE4", "Ubuntu")]
        return [pair for stem in stems for pair in _lines(f"{stem}.pl.txt", f"{stem}.csb.txt")]
    if language == "occitan":
        return _messages("es", "oc")
    if language == "bengali":
        news = _lines("ntrex/newstest2019-ref.hin.txt", "ntrex/newstest2019-ref.ben.txt")
        return news + _messages("hi", "bn")
    return _romance_cognates() if language == "latin" else []


def running_text(language: str) -> str:
    """The Latin pairs come from a dictionary, so they do not count as running text."""
    text = "\n".join(line for _, line in bitext(language)) if language != "latin" else ""
    wikipedia = "pl-csb-data/kashubian_only/csb_wikipedia_2021_10K-sentences.txt"
    return text + _path(wikipedia).read_text("utf-8") if language == "kashubian" else text


def english() -> str:
    """Stands in for the paper's list of English words: the originals of the editor's messages."""
    return "\n".join(_catalogue("es"))


def _path(name: str) -> Path:
    path = data_folder() / name
    if not path.exists():
        raise SystemExit(f"Run `kinword fetch {name.partition('/')[0]}` first.")
    return path


def _lines(*names: str) -> Bitext:
    a, b = (_path(name).read_text("utf-8").split("\n") for name in names)
    return list(zip(a, b, strict=True))


def _catalogue(code: str) -> dict[str, str]:
    lines = _path(f"gedit-po/po/{code}.po").read_bytes().splitlines()
    catalogue = read_po(line for line in lines if not line.startswith(b"#~"))
    messages = [m for m in catalogue if m.id and isinstance(m.string, str) and m.string]
    return {str(message.id): " ".join(str(message.string).split()) for message in messages}


def _messages(related: str, own: str) -> Bitext:
    theirs, ours = _catalogue(related), _catalogue(own)
    return [(theirs[original], ours[original]) for original in theirs if original in ours]


def _romance_cognates() -> Bitext:
    """A line for each pair. The source writes a long vowel as `a:`."""
    with _path("meloni-romance/romance-ortography.txt").open(encoding="utf-8") as stream:
        rows = [(r["ROMANIAN"], r["LATIN-CORRECT"]) for r in csv.DictReader(stream, delimiter="\t")]
    return [(a, b.replace(":", "\N{COMBINING MACRON}")) for a, b in rows if b and "-" not in a + b]
