"""Toolbox and Shoebox databases with the Multi-Dictionary Formatter's markers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.io.files import File
from core.lexicon.entries import Gloss
from core.lexicon.formats.source import Options, Source

FORMAT = "Toolbox"

_FIELD = re.compile(r"^\\(\S+)(.*(?:\n(?!\\).*)*)", re.MULTILINE)
_ENTRY = re.compile(r"(^|\r)\\(lx|_sh)\s", re.MULTILINE)
# MDF has markers for English, a national and a regional language, and names only the first.
_GLOSS_MARKERS = {("ge", "de"): "eng", ("gn", "dn"): "", ("gr", "dr"): "", ("g", "d"): ""}

_Fields = list[tuple[str, str]]


def recognises(opening: str) -> bool:
    return _ENTRY.search(opening) is not None


def read(file: File, options: Options) -> Source:
    source = Source(file, FORMAT, options)
    language = source.language("")
    for line, fields in _entries(file.text()):
        first = dict(reversed([field for field in fields if field[1]]))
        headword = first.get("lc") or first.get("lx") or first.get("se", "")
        place, glosses = f"{file.name}, line {line}", _glosses(fields, source)
        pos, homonym = first.get("ps", ""), first.get("hm", "")
        source.add(place, language, headword, pos=pos, homonym=homonym, glosses=glosses)
    return source


def _entries(text: str) -> list[tuple[int, _Fields]]:
    """Each entry's line and fields. It starts at `\\lx`, or `\\se` for a subentry, not at a gap."""
    text = re.sub(r"\r\n?", "\n", text)
    entries: list[tuple[int, _Fields]] = []
    line, counted = 1, 0
    for field in _FIELD.finditer(text):
        if field[1] in ("lx", "se"):
            line += text.count("\n", counted, field.start())
            counted = field.start()
            entries.append((line, []))
        if entries:
            entries[-1][1].append((field[1], " ".join(field[2].split())))
    return entries


def _glosses(fields: _Fields, source: Source) -> Iterator[Gloss]:
    senses: list[dict[str, list[str]]] = [defaultdict(list)]
    for marker, value in fields:
        if marker in ("sn", "ps") and any(m in senses[-1] for ms in _GLOSS_MARKERS for m in ms):
            senses.append(defaultdict(list))
        senses[-1][marker] += filter(None, map(str.strip, value.split(";")))
    for number, sense in enumerate(senses):
        for (gloss, definition), language in _GLOSS_MARKERS.items():
            # A gloss is written for interlinear text: `_` is a space, and `$` begins a label.
            texts = [text.replace("_", " ") for text in sense[gloss] if not text.startswith("$")]
            for text in texts or sense[definition]:
                yield from source.glosses(text, language, number)
