"""An inflected form with its lemma and tags, as in UniMorph."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from core.forms.feature_hashing import key_of
from core.forms.saving import load_rows, save_rows
from core.forms.tags import Tags, parse_tags, tags_key


class Cell(NamedTuple):
    """One place in a word's paradigm."""

    lemma: str
    tags: Tags


class Example(NamedTuple):
    lemma: str
    form: str
    tags: Tags

    @property
    def cell(self) -> Cell:
        return Cell(self.lemma, self.tags)


def is_tried_unaided(lemma: str) -> bool:
    """Training tries a third of the lemmas without their other forms, as a new word would come."""
    return key_of(lemma) % 3 == 0


def shuffling_key(example: Example) -> int:
    return key_of(f"{example.lemma} {example.form} {tags_key(example.tags)}")


def save_examples(path: Path, examples: Sequence[Example]) -> None:
    save_rows(path, Example._fields, [(*row[:2], tags_key(row.tags)) for row in examples])


def load_examples(path: Path) -> list[Example]:
    return [Example(lemma, form, parse_tags(tags)) for lemma, form, tags in load_rows(path)]
