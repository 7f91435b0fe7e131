"""Apertium bilingual dictionaries. A pair gives two words, each glossed by the other."""

import re

from core.errors import KinwordError
from core.io.files import File
from core.lexicon.formats.markup import Element, place_of
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import tag_language

FORMAT = "Apertium"

_PAIR = re.compile(r"(?:^|[./_])([a-z]{2,3})-([a-z]{2,3})\.(?:dix|xml)$", re.IGNORECASE)


def read(file: File, root: Element, options: Options) -> Source:
    named = _PAIR.search(file.name)
    if named is None:
        raise KinwordError(
            f"The name of {file.name} does not give its two languages. "
            "Name it as Apertium does: apertium-fin-est.fin-est.dix."
        )
    left, right = tag_language(named[1]), tag_language(named[2])
    source = Source(file, FORMAT, options)
    for entry in root.iterfind("section/e"):
        place = place_of(entry, file)
        sides = (left, *_side(entry, "l")), (right, *_side(entry, "r"))
        for (language, word, pos), (other, translation, _) in (sides, sides[::-1]):
            if entry.get("i") == "yes":
                source.skip(place, f"The {language} side is marked to be ignored.", "")
            elif entry.find("re") is not None:
                source.skip(place, f"The {language} side is a pattern, not a word.", "")
            else:
                glosses = source.glosses(translation, other)
                source.add(place, language, word, pos=pos, glosses=glosses)
    return source


def _side(entry: Element, side: str) -> tuple[str, str]:
    """The lemma and first tag of one side, from its `<l>` or `<r>` and any shared `<i>`."""
    pieces = list(entry.iter(side, "i"))
    tags = (symbol.get("n", "") for piece in pieces for symbol in piece.iter("s"))
    return "".join(map(_spelt_out, pieces)), next(tags, "")


def _spelt_out(element: Element) -> str:
    inner = (
        (" " if child.tag == "b" else _spelt_out(child) if child.tag == "g" else "")
        + (child.tail or "")
        for child in element
    )
    return (element.text or "") + "".join(inner)
