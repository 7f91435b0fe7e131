"""Cognate sets: the words that confirmed pairs join."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from core.cognates.scorer import Label
from core.lexicon.entries import Word

Node = TypeVar("Node", bound=Hashable)

_HELD_OUT_ONE_IN = 5


def connected(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The groups that the links join, in the order of their first links."""
    neighbours: dict[Node, list[Node]] = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    seen: set[Node] = set()
    groups = []
    for start in neighbours:
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for node in group:
            for other in neighbours[node]:
                if other not in seen:
                    seen.add(other)
                    group.append(other)
        groups.append(group)
    return groups


def is_held_out(labels: Sequence[Label]) -> list[bool]:
    """For each label, whether it is in the fifth that judges a model instead of training it.

    Related words go together, by a hash of the first of their spellings, so every store makes
    the same choice. A rejection goes with the set of the first of its two words.
    """
    related = ((_name(x.a), _name(x.b)) for x in labels if x.verdict.related)
    set_names = {}
    for group in connected(related):
        set_names.update(dict.fromkeys(group, min(group)))
    firsts = (min(_name(label.a), _name(label.b)) for label in labels)
    return [_stable_hash(set_names.get(name, name)) % _HELD_OUT_ONE_IN == 0 for name in firsts]


def _name(word: Word) -> str:
    return f"{word.language} {word.spelling}"


def _stable_hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())
