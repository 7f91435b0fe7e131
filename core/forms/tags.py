"""UniMorph's tags, such as N;GEN;PL. Their order and letter case do not matter."""

import re
from functools import lru_cache

Tags = frozenset[str]

PARTS_OF_SPEECH = {
    "N": "NOUN",
    "PROPN": "PROPN",
    "ADJ": "ADJ",
    "V": "VERB",
    "PRO": "PRON",
    "NUM": "NUM",
    "ADV": "ADV",
    "DET": "DET",
    "ADP": "ADP",
}
"""UniMorph's parts of speech, with their names in Universal Dependencies."""


@lru_cache(maxsize=1 << 14)
def parse_tags(text: str) -> Tags:
    return frozenset(split_tags(text))


def split_tags(text: str) -> list[str]:
    return re.findall(r"[^;,\s]+", text.upper())


def tags_key(tags: Tags) -> str:
    return ";".join(sorted(tags))


@lru_cache(maxsize=1 << 14)
def part_of_speech(tags: Tags) -> str:
    """Participles and the like (V.PTCP) belong to the verb. Empty if no tag names one."""
    heads = {tag.partition(".")[0] for tag in tags}
    return next((name for name in PARTS_OF_SPEECH if name in heads), "")


@lru_cache(maxsize=1 << 14)
def inflection_of(tags: Tags) -> Tags:
    """Without the part of speech, since nouns and adjectives often share their endings."""
    return tags.difference(PARTS_OF_SPEECH)


@lru_cache(maxsize=1 << 14)
def with_parts(tags: Tags) -> Tags:
    """Adds the parts of compound tags, so that IN+ABL has something in common with AT+ABL."""
    compounds = (tag for tag in tags if "+" in tag or "/" in tag)
    return tags | {f"~{part}" for tag in compounds for part in re.split("[+/]", tag)}
