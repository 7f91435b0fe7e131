"""The whole dictionary in order: its entries under their letters, its indexes and its sources."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.etymology.etymon import Etymon
from core.etymology.publication.alphabets import alphabet_of
from core.etymology.publication.entry import entry_spans, head_member
from core.etymology.publication.languages import language_order, short_name
from core.etymology.publication.spans import Span, TextStyle, remark
from core.etymology.sources import Source
from core.lexicon.entries import Word, gc_paused, origin_mark
from core.lexicon.languages import language_name

_SIGNS = {
    "<": "inherited from",
    "←": "borrowed from",
    "→": "lent to",
    "↔": "a loan of unknown direction",
    "*": "reconstructed",
    "?": "doubtful",
}
SIGNS = "; ".join(f"{sign}\u00a0{meaning}" for sign, meaning in _SIGNS.items()) + "."


class BookEntry(NamedTuple):
    """An entry, or a line of an index that points to one. It is sorted by its `word`."""

    etymon: Etymon
    word: Word
    spans: list[Span]


@dataclass(frozen=True, slots=True)
class Book:
    """`letters` has the head language's entries under each initial, and `appendices` the others.

    `appendices` and `indexes` are by language code.
    """

    title: str
    language: str
    letters: Mapping[str, Sequence[BookEntry]]
    appendices: Mapping[str, Sequence[BookEntry]]
    indexes: Mapping[str, Sequence[BookEntry]]
    bibliography: Sequence[Source]
    credits: Sequence[str]

    @property
    def summary(self) -> str:
        count = sum(map(len, (*self.letters.values(), *self.appendices.values())))
        names = ", ".join(map(language_name, self.indexes))
        return f"{count:,} {'entry' if count == 1 else 'entries'}, with words from {names}."

    def appendix_title(self, language: str) -> str:
        return f"{language_name(language)}, without a word in {language_name(self.language)}"


@gc_paused()
def compile_book(
    etymons: Sequence[Etymon],
    bibliography: Mapping[str, Source],
    credits: Sequence[str],
    *,
    head: str,
    title: str = "",
    gloss_language: str = "",
) -> Book:
    """Glosses are by default in the language that most words have. Only cited works are listed."""
    gloss_language = gloss_language or next(iter(gloss_languages(etymons)), "")
    entries = [
        BookEntry(
            etymon,
            head_member(etymon, head).word,
            entry_spans(etymon, head, bibliography, gloss_language=gloss_language),
        )
        for etymon in sorted(etymons, key=lambda etymon: etymon.number)
    ]
    headed = _by_language(entries, head)
    letters = defaultdict(list)
    for entry in headed.pop(head, []):
        letters[alphabet_of(head).initial(entry.word.headword)].append(entry)
    indexes = _by_language((line for entry in entries for line in _index_lines(entry, head)), head)
    return Book(
        title.strip() or default_title(head),
        head,
        dict(letters),
        headed,
        indexes,
        cited_works(etymons, bibliography, head),
        credits,
    )


def cited_works(
    etymons: Iterable[Etymon], bibliography: Mapping[str, Source], language: str = ""
) -> list[Source]:
    """In the language's alphabetical order."""
    keys = {citation.source for etymon in etymons for citation in etymon.citations}
    works = (work for key, work in bibliography.items() if key in keys)
    return sorted(works, key=lambda work: alphabet_of(language).key(work.short))


def default_title(head: str) -> str:
    return f"{language_name(head)} etymological dictionary"


def head_languages(etymons: Iterable[Etymon]) -> list[str]:
    """The languages of their words, first the one that is in most etymons."""
    return _commonest({member.word.language for member in e.members} for e in etymons)


def gloss_languages(etymons: Iterable[Etymon]) -> list[str]:
    """The languages of their glosses, first the one that most words have."""
    words = (member.word for etymon in etymons for member in etymon.members)
    return _commonest({gloss.language for gloss in word.glosses} - {""} for word in words)


def _commonest(groups: Iterable[set[str]]) -> list[str]:
    counts = Counter(language for group in groups for language in group)
    return sorted(counts, key=lambda language: (-counts[language], language_order(language, "")))


def _index_lines(entry: BookEntry, head: str) -> Iterator[BookEntry]:
    """Each word of the entry, then the headword to look under, and the number.

    Homonyms that would read alike get one line.
    """
    first = entry.word
    name = "" if first.language == head else f"{short_name(first.language, head)} "
    number = Span(f"\u00a0{entry.etymon.number}", TextStyle.NUMBER)
    words = (*(member.word for member in entry.etymon.members), first)
    for word in {(w.language, w.headword, w.origin): w for w in words}.values():
        form = [Span(word.headword, TextStyle.FORM, word.language), *remark(origin_mark(word))]
        under = [] if word == first and not name else [Span(f", {name}{first.headword}")]
        yield BookEntry(entry.etymon, word, [*form, *under, number])


def _by_language(entries: Iterable[BookEntry], head: str) -> dict[str, list[BookEntry]]:
    """Each language's in its own alphabetical order."""
    found = defaultdict(list)
    for entry in entries:
        found[entry.word.language].append(entry)
    return {
        language: sorted(found[language], key=lambda e: alphabet_of(language).key(e.word.headword))
        for language in sorted(found, key=lambda language: language_order(language, head))
    }
