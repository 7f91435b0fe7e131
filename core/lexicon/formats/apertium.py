"""Apertium bilingual dictionaries. A pair gives two words, each glossed by the other."""

import re
from dataclasses import dataclass, field

from core.errors import KinwordError
from core.lexicon.formats.markup import Document, Element
from core.lexicon.formats.source import Options, ParsedFile
from core.lexicon.languages import tag_language

FORMAT = "Apertium"

_PAIR = re.compile(r"(?:^|[./_-])([a-z]{2,3})-([a-z]{2,3})\.(?:dix|xml)$", re.IGNORECASE)
_MOST_PARADIGMS = 20  # In one entry. A paradigm may call others, and by mistake itself.


@dataclass(slots=True)
class _Side:
    """One side of an entry, as far as it has been spelt out."""

    text: str = ""
    tags: list[str] = field(default_factory=list)
    is_pattern: bool = False
    paradigms: int = 0


def read(document: Document, options: Options) -> ParsedFile:
    file, root = document.file, document.root
    named = _PAIR.search(file.name)
    if named is None:
        raise KinwordError(
            f"The name of {file.name} does not give its two languages. "
            "Name it as Apertium does: apertium-fin-est.fin-est.dix."
        )
    languages = tag_language(named[1]), tag_language(named[2])
    source = ParsedFile(file, FORMAT, options)
    paradigms = {p.get("n", ""): p.findall("e") for p in root.iterfind("pardefs/pardef")}
    for position, entry in enumerate(root.iterfind("section/e")):
        place, sides = document.place(entry), (_Side(), _Side())
        for name, side in zip("lr", sides, strict=True):
            _follow(entry, name, side, paradigms)
        for language, other, side, translation in zip(
            languages, languages[::-1], sides, sides[::-1], strict=True
        ):
            if entry.get("i") == "yes":
                source.skip(place, f"The {language} side is marked to be ignored.", "")
            elif side.is_pattern:
                source.skip(place, f"The {language} side is a pattern, not a word.", "")
            else:
                pos, glosses = "".join(side.tags[:1]), source.glosses(translation.text, other)
                source.add(place, language, side.text, pos=pos, glosses=glosses, position=position)
                source.unread["tags after the part of speech"] += len(side.tags[1:])
    source.unread["comments"] += int(root.xpath("count(section//@c)"))
    return source


def _follow(entry: Element, name: str, side: _Side, paradigms: dict[str, list[Element]]) -> None:
    """Add the entry's `<l>` or `<r>` to the side. A paradigm's first entry completes a stem."""
    for piece in entry:
        if piece.tag == "p":
            for half in piece.iterchildren(name):
                _spell_out(half, side)
        elif piece.tag in ("i", "ig"):
            _spell_out(piece, side)
        elif piece.tag == "re":
            side.is_pattern = True
        elif piece.tag == "par" and not side.tags and side.paradigms < _MOST_PARADIGMS:
            side.paradigms += 1
            for first in paradigms.get(piece.get("n", ""), [])[:1]:
                _follow(first, name, side, paradigms)


def _spell_out(element: Element, side: _Side) -> None:
    side.text += element.text or ""
    for child in element:
        if child.tag == "s":
            side.tags.append(child.get("n", ""))
        elif child.tag in ("b", "j"):
            side.text += " "
        elif child.tag == "g":
            _spell_out(child, side)
        side.text += child.tail or ""
