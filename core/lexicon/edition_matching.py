"""Telling whether a file is a new edition of one that was imported before.

It is if it is the same file, or has the same name and mostly the same entries. In any doubt both
are kept, since the user can remove a spare dictionary but may not notice a lost one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from core.io.files import File
from core.lexicon.entries import Entry
from core.lexicon.formats.source import ParsedFile
from core.lexicon.holdings import Holdings, Part

_MIN_OVERLAP = 0.5  # By judgement, not tuned, as is the cap of 1.5 in `_overlap`.
_COPY_NUMBER = re.compile(r" \(\d+\)$")


def find_predecessors(
    holdings: Holdings, sources: Sequence[ParsedFile], candidates: Collection[int], into: str
) -> tuple[list[list[Part]], list[Part]]:
    """For each file, the parts that it replaces; and the parts that the files only resemble.

    `candidates` are the ids of the parts to match. `into` is the dictionary chosen, if any.
    """
    earlier: dict[int, list[Entry]] = defaultdict(list)
    for record in holdings.records:
        if record.part_id in candidates:
            earlier[record.part_id].append(record.entry)
    replaced: list[list[Part]] = [[] for _ in sources]
    resembled = []
    for source, own in zip(sources, replaced, strict=True):
        digest, languages = source.digest, source.languages
        for part in [holdings.parts[id_] for id_ in earlier]:
            if languages.isdisjoint(part.entries_by_language):
                continue
            owner = holdings.dictionaries[part.dictionary_id].name
            same_file = part.digest == digest and languages.issuperset(part.entries_by_language)
            named_alike = same_name(part, source) and owner.startswith(into or source.title)
            compared = not same_file and (named_alike or len(sources) == 1)
            overlaps = compared and _overlap(earlier[part.id], source.entries) >= _MIN_OVERLAP
            if same_file or (overlaps and named_alike):
                own.append(part)
                del earlier[part.id]
            elif overlaps or named_alike:
                resembled.append(part)
    return replaced, resembled


def same_name(part: Part, source: ParsedFile | File) -> bool:
    """Letter case, the file type and the number that a browser gives a second copy don't count."""
    old, new = (PurePosixPath(name).stem.casefold() for name in (part.name, source.name))
    return _COPY_NUMBER.sub("", old) == _COPY_NUMBER.sub("", new)


def _overlap(old: Sequence[Entry], new: Sequence[Entry]) -> float:
    """The share of the old file that is in the new: min((h + g) / 2, 1.5 h).

    h is the share of the old entries whose headword remains, and g of those whose gloss remains.
    """
    before, after = (_gloss_languages(entries) for entries in (old, new))
    if before and after and before.isdisjoint(after):
        return 0.0
    headwords = {(entry.language, entry.headword) for entry in new}
    glosses = {(entry.language, gloss.text) for entry in new for gloss in entry.glosses}
    same_headword = same_gloss = 0
    for entry in old:
        kept = (entry.language, entry.headword) in headwords
        translated = any((entry.language, gloss.text) in glosses for gloss in entry.glosses)
        same_headword += kept
        same_gloss += translated if entry.glosses else kept
    # Two dialects' answers to one concept list share every gloss, yet are two dictionaries.
    return min((same_headword + same_gloss) / 2, same_headword * 1.5) / len(old)


def _gloss_languages(entries: Sequence[Entry]) -> set[str]:
    return {gloss.language for entry in entries for gloss in entry.glosses} - {""}
