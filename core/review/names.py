"""Reviewers' names: which of them are one person, and names for those who have given none."""

import hashlib
import re
import secrets
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class ReviewerNames:
    """What each reviewer is called today, by the `name_key` of any name that they have had."""

    by_key: dict[str, str]

    @classmethod
    def of(cls, authors: Iterable[str], renamings: Iterable[tuple[str, str]]) -> Self:
        """Both are oldest first. Of names that differ only in case, the first is used."""
        by_key: dict[str, str] = {}
        for author in authors:
            by_key.setdefault(name_key(author), author)
        for former, name in renamings:
            keys = name_key(former), name_key(name)
            same = {by_key.get(key) for key in keys}
            by_key |= dict.fromkeys([*keys, *(k for k in by_key if by_key[k] in same)], name)
        return cls(by_key)

    def current(self, name: str) -> str:
        return self.by_key.get(name_key(name)) or " ".join(name.split())


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def guest_name() -> str:
    return f"Guest {secrets.token_hex(3).upper()}"


def is_guest(name: str) -> bool:
    return bool(re.fullmatch("Guest [0-9A-F]{6}", name))


def unnamed_author(file_name: str, origin: bytes) -> str:
    """Who signs a file that names nobody. `origin` tells apart files of one name."""
    return f"{file_name} ({hashlib.sha256(origin).hexdigest()[:6]})"
