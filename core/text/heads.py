"""Telling compounds from simple words, with no more knowledge than the word list itself."""

from collections.abc import Sequence

_SHORTEST_FIRST_PART = 3
_SHORTEST_HEAD = 4


def compound_heads(spellings: Sequence[str]) -> list[str]:
    """For each word, the longest other word that ends it after a first part, or ""."""
    known = set(spellings)
    stems = {s[:end] for s in known if len(s) <= _SHORTEST_HEAD + 2 for end in (-2, -1, None)}

    def head(spelling: str) -> str:
        for cut in range(_SHORTEST_FIRST_PART, len(spelling) - _SHORTEST_HEAD + 1):
            # A short first part must be a known stem. A long one may be inflected beyond that.
            if spelling[cut:] in known and (cut > _SHORTEST_HEAD or spelling[:cut] in stems):
                return spelling[cut:]
        return ""

    return [head(spelling) for spelling in spellings]
