"""What inflection learns from: forms with their lemmas and tags, as in UniMorph."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.forms.alignment import Pair
from core.forms.feature_hashing import key_of
from core.forms.tags import Tags, tags_key


class ParadigmCell(NamedTuple):
    """One place in a word's paradigm."""

    lemma: str
    tags: Tags


class Example(NamedTuple):
    lemma: str
    form: str
    tags: Tags

    @property
    def cell(self) -> ParadigmCell:
        return ParadigmCell(self.lemma, self.tags)


@dataclass(frozen=True, slots=True)
class Resources:
    """`pairs` are cognates, the related language's word first. `words` are attested forms."""

    examples: Sequence[Example] = ()
    related: Sequence[Example] = ()
    pairs: Sequence[Pair] = ()
    words: Collection[str] = ()


def is_held_out_whole(lemma: str) -> bool:
    """True for a third of lemmas: validation hides all their forms, to mimic a new word."""
    return key_of(lemma) % 3 == 0


def shuffling_key(example: Example) -> int:
    return key_of(f"{example.lemma} {example.form} {tags_key(example.tags)}")
