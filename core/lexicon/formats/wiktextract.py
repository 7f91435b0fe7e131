"""Wiktextract's JSON lines, as kaikki.org serves them: an object for each word and word class."""

import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from core.io.files import File
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import is_known, language_code, language_name, tag_language

FORMAT = "Wiktextract"

_OWN_KEY = re.compile(r'"(lang_code|senses|head_templates)"\s*:')
_READ = {"word", "pos", "lang", "lang_code", "senses", "etymology_number", "glosses"}


def recognises(opening: str) -> bool:
    is_object_a_line = re.search(r'^\{ ?"', opening, re.MULTILINE) is not None
    return is_object_a_line and _OWN_KEY.search(opening) is not None


def read(file: File, options: Options) -> ParsedFile:
    source = ParsedFile(file, FORMAT, options)
    for number, line in enumerate(file.lines(), start=1):
        if not line.strip():
            continue
        place = f"{file.name}, line {number}"
        try:
            _add(source, place, json.loads(line))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            source.skip(place, "The line is not an entry of Wiktextract's.", "Download it again.")
    # Etymologies are numbered across parts of speech, and only those within one are homonyms.
    numbers = {(e.language, e.headword, e.pos, e.homonym) for e in source.entries}
    counts = Counter(key[:3] for key in numbers)
    source.entries = [
        replace(e, homonym=0) if e.homonym and counts[e.language, e.headword, e.pos] == 1 else e
        for e in source.entries
    ]
    return source


def _add(source: ParsedFile, place: str, item: dict[str, Any]) -> None:
    listed = item.get("senses", [])
    own = [s for s in listed if "form_of" not in s and "form-of" not in s.get("tags", [])]
    if "redirect" in item or item.get("pos", "").endswith("redirect") or (listed and not own):
        source.unread["inflected forms and redirects"] += 1
        return
    name, tag = " ".join(item.get("lang", "").split()), item.get("lang_code", "")
    # A code such as `urj-fin-pro` is Wiktionary's own, and its first part names only a family.
    language = tag_language(tag) if tag.isalpha() else name and language_code(name)
    if not (language := language or source.options.language):
        source.skip(place, "The entry names no language.", "Give the language.")
        return
    # An edition names languages in its own, which is also that of its glosses.
    names = name.replace("Northern", "North").replace("Southern", "South"), name
    is_english = is_known(language) and language_name(language) in names
    glossed_in = source.options.gloss_language or "eng" * is_english
    # A subsense repeats the glosses of the senses above it before its own.
    texts = [text for sense in own for text in sense.get("glosses", [])[-1:]]
    json.dumps([item["word"], item.get("pos"), texts], ensure_ascii=False).encode()  # Is it text?
    senses = [
        Sense(item.get("pos", ""), [replace(g, sense=n) for g in source.senses(text, glossed_in)])
        for n, text in enumerate(texts or [""])
    ]
    homonym = str(item.get("etymology_number", ""))
    source.add_senses(place, language, [item["word"]], senses, homonym=homonym)
    source.unread.update(ascii(key)[1:-1] for part in (item, *own) for key in part.keys() - _READ)
