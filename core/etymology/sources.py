"""The works of the bibliography, and how they are cited."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.etymology.etymon import Citation


@dataclass(frozen=True, slots=True)
class Source:
    """A BibTeX entry. Field names are in lower case, and values are plain text without LaTeX.

    `author` and `editor` have the form "Last, First and Last, First".
    """

    key: str
    kind: str = "misc"
    fields: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def short(self) -> str:
        """Such as "Lehtiranta 1989", or the entry's `shorthand`, such as "SSA"."""
        surnames = [name.partition(",")[0] for name in self._names]
        is_abridged = len(surnames) > 2 or surnames[1:] == ["others"]
        who = f"{surnames[0]} et al." if is_abridged else " & ".join(surnames)
        return self._first("shorthand") or (f"{who} {self._year}".strip() if who else self.key)

    @property
    def reference(self) -> str:
        """The line in the bibliography: who, when, the title, and where it appeared."""
        who = " & ".join(self._names)
        if who and not self._first("author"):
            who += " (eds.)" if len(self._names) > 1 else " (ed.)"
        within = self._first("journal", "journaltitle", "booktitle", "series")
        volume = _joined(" ", within, self._first("volume", "number"))
        publisher = self._first("publisher", "school", "institution", "howpublished")
        parts = (
            _joined(" ", who, self._year),
            self._first("title"),
            _joined(", ", volume, self._first("pages")),
            _joined(": ", self._first("address", "location"), publisher),
        )
        sentences = (part if part[-1] in ".?!" else f"{part}." for part in parts if part)
        return _joined(" ", *sentences, self._first("doi", "url")) or self.key

    @property
    def _names(self) -> list[str]:
        return [name for name in self._first("author", "editor").split(" and ") if name]

    @property
    def _year(self) -> str:
        return self._first("year") or self._first("date")[:4]

    def _first(self, *names: str) -> str:
        return next(filter(None, map(self.fields.get, names)), "")


def cited(citation: Citation, bibliography: Mapping[str, Source]) -> str:
    """Such as "Lehtiranta 1989: 60"."""
    source = bibliography.get(citation.source)
    return _joined(": ", source.short if source else citation.source, citation.pages)


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))
