"""What every format's reader returns, and the checks that they all make on an entry."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.files import File
from core.lexicon.entries import Entry, Gloss, Origin
from core.lexicon.parts_of_speech import pos_tag
from core.text.spelling import stray_letters

_HIGHEST_HOMONYM = 99
_LONGEST_SYNONYM = 3  # In words; a longer item makes the list a phrase. By judgement, not tuned.
_PLACEHOLDER = re.compile(r"[\W_]*|\[[^\] ]* [^\]]*\]|#(N/A|NAME\?|REF!|VALUE!)")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_GARBLED = re.compile("\ufffd|Ã[¡-¿]")
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class OtherContentError(KinwordError):
    """The file is well-formed, but holds something other than a dictionary."""


class UnknownLanguageError(KinwordError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} does not say which language its words are in. "
            "Give the language's code, as in --lang sme."
        )


@dataclass(frozen=True, slots=True)
class Options:
    """The user's import options, which supply or override what the files declare.

    `language` overrides a file of one language and picks from a file of several. `columns` gives
    a table's columns their roles, by heading or by number from 1, as `Sana` or `2` for every sheet
    or as `Verbs!2` for one. `header_rows` has the row of a sheet's headings, or 0 for none, under
    its title or under "" for every sheet. `left_out` names sheets and files. `encoding` is for
    text that is not Unicode. `transcribed_languages` names languages of a word list that are
    transcribed although their letters do not show it.
    """

    language: str = ""
    gloss_language: str = ""
    transcribed: bool | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    transcribed_languages: tuple[str, ...] = ()
    header_rows: Mapping[str, int] = field(default_factory=dict)
    left_out: tuple[str, ...] = ()
    encoding: str = ""


class Sense(NamedTuple):
    """One meaning of an entry, with its part of speech as the file labels it."""

    pos: str
    glosses: list[Gloss]


@dataclass(slots=True)
class ParsedFile:
    """One parsed file. Files with the same `series` are parts of one dictionary.

    `title` is the name that a data set gives itself.
    A `writable` file is kept, so that confirmed etymologies can be written back into it.
    `etymons` are kept likewise, until the user takes them. Words of a model-made `origin` go
    into a dictionary of their own, named by the title.
    `companions` are the files beside it that its entries were also read from.
    `unread` counts whatever else the file holds, by the name that its user knows: `\\xv`,
    `sense/example`, `column Notes`. Every reader fills it, and the user is shown it.
    """

    file: File
    format: str
    options: Options
    series: str = ""
    title: str = ""
    writable: bool = False
    etymons: bytes = b""
    origin: Origin = Origin.DICTIONARY
    credit: str = ""
    licence: str = ""
    companions: list[File] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unread: Counter[str] = field(default_factory=Counter)
    unknown_labels: Counter[str] = field(default_factory=Counter)

    @property
    def name(self) -> str:
        """The file's name, without the folder that it had in a zip."""
        return PurePosixPath(self.file.name).name

    @property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(f.data for f in (self.file, *self.companions))).hexdigest()

    @property
    def languages(self) -> set[str]:
        return {entry.language for entry in self.entries}

    @property
    def has_judgements(self) -> bool:
        return bool(self.etymons) or any(e.cognate_set or e.cognates for e in self.entries)

    def language(self, declared: str) -> str:
        """The language of a file that has only one."""
        chosen = self.options.language or declared
        if not chosen:
            raise UnknownLanguageError(self.file.name)
        if declared and declared != chosen:
            self.warn(
                self.file.name,
                f"The file says that its language is {declared}, but it was read as {chosen}.",
                "Check which is right.",
            )
        return chosen

    def add(
        self,
        place: str,
        language: str,
        headword: str,
        *,
        pos: str = "",
        homonym: str = "",
        glosses: Iterable[Gloss] = (),
        transcribed: bool = False,
        **details: Any,
    ) -> None:
        """Check and add an entry, or record why it is skipped. Labels are given as in the file."""
        headword = " ".join(headword.split())
        if fault := _headword_fault(headword):
            self.skip(place, fault, "Correct the headword or delete the entry.")
            return
        if strays := stray_letters(headword):
            named = ", ".join(f"{c} ({unicodedata.name(c).lower()})" for c in dict.fromkeys(strays))
            self.warn(place, f'"{headword}" mixes alphabets: it has {named}.', "Retype it.")
        tag = pos_tag(pos)
        if pos.strip() and not tag:
            self.unknown_labels[pos.strip()] += 1
        if self.options.transcribed is not None:
            transcribed = self.options.transcribed
        number = self._homonym(place, homonym) if homonym else 0
        distinct = tuple(glosses)
        if len(distinct) > 1:
            distinct = tuple(dict.fromkeys(distinct))
        self.entries.append(
            Entry(
                language,
                headword,
                tag,
                number,
                distinct,
                transcribed=transcribed,
                place=place,
                **details,
            )
        )

    def add_senses(
        self,
        place: str,
        language: str,
        spellings: Iterable[str],
        senses: Sequence[Sense],
        **details: Any,
    ) -> None:
        """Add an entry for each spelling and part of speech. A sense with none joins the first."""
        labels = [sense.pos for sense in senses if sense.pos]
        first = next(filter(pos_tag, labels), labels[0] if labels else "")
        by_tag = {pos_tag(first): Sense(first, [])}
        for label, glosses in senses:
            tag = pos_tag(label) or pos_tag(first)
            by_tag.setdefault(tag, Sense(label, [])).glosses.extend(glosses)
        for spelling in dict.fromkeys(spellings) or [""]:
            for label, glosses in by_tag.values():
                self.add(place, language, spelling, pos=label, glosses=glosses, **details)

    def glosses(self, text: str, language: str = "", sense: int = 0) -> list[Gloss]:
        """The translations of one sense. A list of short synonyms is split at its commas."""
        text = " ".join(_CONTROL.sub("", text).split())
        language = language or self.options.gloss_language
        if ", " not in text:
            return [Gloss(text, language, sense)] if text else []
        is_plain = "(" not in text and "[" not in text
        parts = text.split(", ") if is_plain else split_outside_brackets(text, ", ")
        bare = parts if is_plain else (_BRACKETED.sub("", part) for part in parts)
        if max(map(len, map(str.split, bare))) > _LONGEST_SYNONYM:
            parts = [text]
        return [Gloss(part, language, sense) for part in parts if part]

    def senses(self, text: str, language: str = "") -> Iterator[Gloss]:
        """The translations in a cell, where semicolons separate the senses."""
        for sense, part in enumerate(split_outside_brackets(text, "; ") if ";" in text else [text]):
            yield from self.glosses(part, language, sense)

    def skip(self, place: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem(place, f"Skipped. {cause}", remedy))

    def warn(self, place: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem(place, cause, remedy, skipped=False))

    def _homonym(self, place: str, label: str) -> int:
        if (number := homonym_number(label)) is not None:
            return number
        self.warn(
            place,
            f'The homonym number "{label[:20]}" was left out.',
            f"Use a number from 1 to {_HIGHEST_HOMONYM}.",
        )
        return 0


def homonym_number(label: str) -> int | None:
    """The number in a label such as `2`, `²`, `II` or `Hom2`."""
    label = unicodedata.normalize("NFKC", label).strip().casefold().removeprefix("hom")
    roman = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
    if label in roman:
        return roman.index(label)
    number = re.fullmatch(r"0*(\d\d?)(\.0*)?", label)
    return int(number[1]) if number else None


def is_placeholder(text: str) -> bool:
    """Whether the text stands in for a missing word, like `???` or `[Form not found]`."""
    return not text.isalpha() and _PLACEHOLDER.fullmatch(text) is not None


def _headword_fault(headword: str) -> str:
    if headword.isalpha() and len(headword) <= limits.WORD_LETTERS and "Ã" not in headword:
        return ""
    if not headword:
        return "The entry has no headword."
    if len(headword) > limits.WORD_LETTERS:
        return f"The headword is longer than {limits.WORD_LETTERS} letters."
    if is_placeholder(headword):
        return f'"{headword}" is not a word.'
    if _CONTROL.search(headword) or _GARBLED.search(headword):
        return f"{headword!r} has a damaged or unprintable character."
    return ""


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The separator is a regular expression."""
    masked = _BRACKETED.sub(lambda match: "_" * len(match[0]), text)
    cuts = [match.span() for match in re.finditer(separator, masked)]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]
