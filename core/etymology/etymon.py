"""An etymon: one root with its words in every language, and what is said about it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from core.cognates.verdicts import Pair
from core.lexicon.entries import Word


class Role(StrEnum):
    REFLEX = "reflex"
    DERIVATIVE = "derivative"
    LOAN = "loan"


class Direction(StrEnum):
    """Which way a loan went, seen from the member that is listed as the loan."""

    UNKNOWN = ""
    BORROWER = "borrower"  # It was borrowed from its base.
    LENDER = "lender"  # Its base was borrowed from it.


@dataclass(frozen=True, slots=True)
class Member:
    """A word of an etymon.

    `base` is the id of another member: the word that a derivative is made from, or the reflex at
    the other end of a loan. A loan that is saved without one gets a reflex of another language.
    A `doubtful` reflex or loan stands as "unsure" in the decisions, so no model learns from it.
    """

    word: Word
    role: Role = Role.REFLEX
    base: int | None = None
    direction: Direction = Direction.UNKNOWN
    stratum: str = ""
    doubtful: bool = False

    @property
    def is_sure_reflex(self) -> bool:
        return self.role is Role.REFLEX and not self.doubtful


@dataclass(frozen=True, slots=True)
class ProtoForm:
    """A reconstruction as it was typed. `level`, such as "PS", may be empty."""

    form: str
    level: str = ""

    @property
    def starred(self) -> str:
        """The form with an asterisk, which goes after any leading question mark."""
        return self.form if "*" in self.form else re.sub(r"^[? ]*", r"\g<0>*", self.form)


@dataclass(frozen=True, slots=True)
class DonorForm:
    """The source of a loan, which needs no dictionary. `language` is a code or a name.

    `borrower` is the id of the member that was borrowed, or None if the root itself was.
    """

    form: str
    language: str = ""
    gloss: str = ""
    stratum: str = ""
    borrower: int | None = None
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Citation:
    """`source` is a key of the bibliography. Any other text is printed as it stands."""

    source: str
    pages: str = ""


@dataclass(frozen=True, slots=True)
class Etymon:
    """`number` never changes, and is 0 until it is saved. It has at least one sure reflex.

    `alignment` has the rows that were aligned by hand, by word id. A gap is "".
    The last two fields are only read: `merged` has the numbers that now lead here, and
    `conflicts` the pairs of reflexes that stand as unrelated or as a loan.
    """

    members: tuple[Member, ...]
    number: int = 0
    proto_forms: tuple[ProtoForm, ...] = ()
    donors: tuple[DonorForm, ...] = ()
    citations: tuple[Citation, ...] = ()
    note: str = ""
    alignment: Mapping[int, tuple[str, ...]] = field(default_factory=dict, hash=False)
    merged: tuple[int, ...] = ()
    conflicts: tuple[Pair, ...] = ()

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(member.word.id for member in self.members)

    @property
    def reflexes(self) -> list[Word]:
        """Those that are not in doubt: the words that confirmed pairs join."""
        return [member.word for member in self.members if member.is_sure_reflex]

    @property
    def languages(self) -> list[str]:
        """Those in which it has a reflex, even a doubtful one."""
        return list(dict.fromkeys(member.word.language for member in self.in_role(Role.REFLEX)))

    def reflexes_in(self, language: str) -> list[Word]:
        return [m.word for m in self.members if m.word.language == language and m.is_sure_reflex]

    def in_role(self, role: Role) -> list[Member]:
        return [member for member in self.members if member.role is role]
