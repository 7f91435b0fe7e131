"""LIFT, the XML in which FieldWorks, WeSay and Lexique Pro exchange dictionaries."""

from collections import Counter
from collections.abc import Iterator

from core.io.files import File
from core.lexicon.entries import Gloss
from core.lexicon.formats.markup import Element, place_of, text_of
from core.lexicon.formats.source import Options, Source
from core.lexicon.languages import tag_language

FORMAT = "LIFT"

# FieldWorks keeps an affix's hyphen out of its form, but without it a suffix would be a word.
_AFFIXES = {
    "suffix": "-{}",
    "prefix": "{}-",
    "infix": "-{}-",
    "enclitic": "={}",
    "proclitic": "{}=",
}


def read(file: File, root: Element, options: Options) -> Source:
    source = Source(file, FORMAT, options, writable=True)
    system = _main_writing_system(root)
    language = source.language(tag_language(system.replace("-fonipa", "")))
    for position, entry in enumerate(root.iter("entry")):
        place = place_of(entry, file)
        if entry.get("dateDeleted"):
            source.skip(place, "The entry is marked as deleted.", "")
            continue
        labels = entry.xpath("sense/grammatical-info/@value")
        source.add(
            place,
            language,
            _headword(entry, system),
            pos=labels[0] if labels else "",
            homonym=entry.get("order", ""),
            glosses=_glosses(entry, source),
            transcribed="fonipa" in system,
            position=position,
        )
    return source


def _main_writing_system(root: Element) -> str:
    """The one that most headwords have, and ordinary spelling rather than IPA if they tie."""
    counts = Counter(root.xpath("entry/lexical-unit/form/@lang | entry/citation/form/@lang"))
    return str(max(counts, key=lambda tag: (counts[tag], "fonipa" not in tag), default=""))


def _headword(entry: Element, system: str) -> str:
    """The citation form, where the lexical unit may be a bare stem."""
    forms = [*entry.iterfind("citation/form"), *entry.iterfind("lexical-unit/form")]
    forms.sort(key=lambda form: form.get("lang") != system)
    headword = next(filter(None, (text_of(form.find("text")) for form in forms)), "")
    kind = entry.find("trait[@name='morph-type']")
    if kind is None or not headword or headword.strip("-=") != headword:
        return headword
    return _AFFIXES.get(kind.get("value", ""), "{}").format(headword)


def _glosses(entry: Element, source: Source) -> Iterator[Gloss]:
    for number, sense in enumerate(entry.iter("sense", "subsense")):
        glosses = [gloss for gloss in sense.iterfind("gloss") if text_of(gloss)]
        glossed = {gloss.get("lang") for gloss in glosses}
        definitions = [f for f in sense.iterfind("definition/form") if f.get("lang") not in glossed]
        for form in glosses + definitions:
            yield from source.glosses(text_of(form), tag_language(form.get("lang")), number)
