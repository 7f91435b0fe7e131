"""Toolbox and Shoebox databases, with the Multi-Dictionary Formatter's or FieldWorks' markers."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.io.files import File
from core.lexicon.formats import wordlists
from core.lexicon.formats.source import Options, ParsedFile, Sense
from core.lexicon.languages import is_known, tag_language
from core.lexicon.parts_of_speech import pos_tag

FORMAT = "Toolbox"

_FIELD = re.compile(r"^\\(\S+)(.*(?:\n(?!\\).*)*)", re.MULTILINE)
_ENTRY = re.compile(r"(^|\r)\\(lx(_\S+)?|_sh)\s", re.MULTILINE)
# MDF has glosses and definitions in English, a national and a regional language. FieldWorks
# writes the language after an underscore.
_MEANING = re.compile(r"([gd])([enr]|_\S+|)")
# Character styles: `|fv{text}`, `fv:two_words`, and `|i` and `|b` as far as `|r`.
_STYLED = re.compile(r"\|\w+\{([^{}]*)\}|\b(?:f[vnrelsib]|u[cbi]|sc):(\S+)|\|[bir](?![a-z]*\{)")
_POINTER = re.compile(r"(.*?)[ _]?(\d*)")


@dataclass(slots=True)
class _MarkedEntry:
    """An entry or subentry: its own fields by marker, and those of each of its senses."""

    line: int
    fields: dict[str, str] = field(default_factory=dict)
    senses: list[dict[str, list[str]]] = field(default_factory=lambda: [defaultdict(list)])
    sense_number: str = ""

    @property
    def headword(self) -> str:
        return self.fields.get("lc") or self.fields.get("lx") or self.fields.get("se", "")


def recognises(opening: str) -> bool:
    return _ENTRY.search(opening) is not None


def read(file: File, options: Options) -> ParsedFile:
    source = ParsedFile(file, FORMAT, options)
    text = "\n".join(file.lines())
    named = re.search(r"^\\lx(?:_(\S+))?\s", text, re.MULTILINE)
    language = source.language(_language(named[1] or "") if named else "")
    records = [(record, list(_senses(record, source))) for record in _records(text, source)]
    main: dict[tuple[str, str], list[Sense]] = {}
    for record, senses in records:
        if "lx" in record.fields:
            for homonym in (record.fields.get("hm", ""), ""):
                main.setdefault((record.fields["lx"], homonym), senses)

    def pointed_to(pointer: str) -> list[Sense] | None:
        match = _POINTER.fullmatch(pointer)
        return main.get((pointer, "")) or (main.get((match[1], match[2])) if match else None)

    for record, own in records:
        place, senses = f"{file.name}, line {record.line}", own
        if not any(sense.glosses for sense in own):
            if "se" in record.fields and pointed_to(record.fields["se"]):
                source.skip(place, "The subentry only points to an entry, which was read.", "")
                continue
            if "mn" in record.fields:
                senses = own + (pointed_to(record.fields.pop("mn")) or [])
        source.unread["\\mn"] += "mn" in record.fields
        source.unread["\\lx beside \\lc"] += record.fields.get("lx", "") not in (
            "",
            record.headword,
        )
        homonym = record.fields.get("hm", "")
        source.add_senses(place, language, [record.headword], senses, homonym=homonym)
    wordlists.split_off_homonym_numbers(source)
    return source


def _records(text: str, source: ParsedFile) -> list[_MarkedEntry]:
    """An entry starts at `\\lx`, and a subentry at `\\se`, not at a gap."""
    alternate = re.match(r"\s*\\_sh .*(?i:alternate|alth)", text) is not None
    records: list[_MarkedEntry] = []
    starters: dict[str, str] = {}
    entry = record = _MarkedEntry(0)
    line, counted = 1, 0
    for match in _FIELD.finditer(text):
        marker, value = match[1], _plain(match[2])
        kind = marker.partition("_")[0]
        # `\lx_ipa` after `\lx` is the same word in another writing system.
        starts = kind in ("lx", "se") and starters.setdefault(kind, marker) == marker
        if starts and (value or kind == "lx"):
            line += text.count("\n", counted, match.start())
            counted = match.start()
            records.append(record := _MarkedEntry(line))
            entry = record if kind == "lx" else entry
        elif kind == "sn" and _returns_to_entry(entry, record, value, alternate=alternate):
            record = entry
        if kind and not (records and _keep(record, marker, value)) and value:
            source.unread[f"\\{marker}"] += 1
    return records


def _returns_to_entry(
    entry: _MarkedEntry, subentry: _MarkedEntry, number: str, *, alternate: bool
) -> bool:
    """In MDF's alternate hierarchy subentries stand under senses, and the entry then goes on."""
    last = entry.sense_number
    continues = last.isdecimal() and len(last) < 3 and number == str(int(last) + 1)
    return alternate or (continues and not subentry.sense_number)


def _keep(record: _MarkedEntry, marker: str, value: str) -> bool:
    """Put the field in its place in the record. False if it has none."""
    kind = marker.partition("_")[0]
    if kind in ("lx", "lc", "se", "hm", "mn"):
        return bool(value) and record.fields.setdefault(kind, value) == value
    if kind in ("sn", "ps") and record.senses[-1].keys() - {"ps"}:
        record.senses.append(defaultdict(list))
    if kind == "sn":
        record.sense_number = value
    elif kind == "ps" or _MEANING.fullmatch(marker):
        parts = filter(None, map(str.strip, value.split(";")))
        record.senses[-1]["ps" if kind == "ps" else marker] += parts
    else:
        return False
    return True


def _senses(record: _MarkedEntry, source: ParsedFile) -> Iterator[Sense]:
    label = ""
    for number, sense in enumerate(record.senses):
        labels = sense.pop("ps", [])
        label = next(filter(pos_tag, labels), labels[0] if labels else label)
        glosses = []
        for suffix in dict.fromkeys(marker[1:] for marker in sense):
            # A gloss is written for interlinear text: `_` is a space, and `$` begins a label.
            written = (text for text in sense.get(f"g{suffix}", []) if text[0] != "$")
            texts = [text.replace("_", " ") for text in written if text.strip("*")]
            definitions = sense.get(f"d{suffix}", [])
            source.unread[f"\\d{suffix} beside a gloss"] += bool(texts and definitions)
            language = "eng" if suffix == "e" else _language(suffix[1:])
            for text in texts or definitions:
                glosses += source.glosses(text, language, number)
        yield Sense(label, glosses)


def _language(abbreviation: str) -> str:
    return code if is_known(code := tag_language(abbreviation)) else ""


def _plain(value: str) -> str:
    if "|" in value or ":" in value:
        value = _STYLED.sub(lambda style: style[1] or (style[2] or "").replace("_", " "), value)
    return " ".join(value.split())
