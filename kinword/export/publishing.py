"""The etymological dictionary of a store, and what its editor can choose."""

from typing import NamedTuple

from core.errors import KinwordError
from core.etymology.publication.book import Book, compile_book, gloss_languages, head_languages
from core.etymology.sources import Source
from core.export.findings import Findings
from core.lexicon.languages import language_code, language_name
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.export.gathering import etymon_findings

_MOST_NAMED = 10


class BookLanguages(NamedTuple):
    """Those that headwords and glosses can be in, each with the default first."""

    heads: list[str]
    glosses: list[str]


def book_languages(store: Store) -> BookLanguages:
    return BookLanguages(head_languages(etymons(store)), gloss_languages(etymons(store)))


def book_of(
    store: Store, *, head: str = "", gloss_language: str = "", title: str = ""
) -> tuple[Book, list[str]]:
    """The dictionary, and what its editor should know. A language is a code or a name."""
    found = etymon_findings(store)
    if not found.etymons:
        raise KinwordError(
            "There are no etymons to publish yet. Accept some cognates on Review, "
            "or import decisions with `kinword labels`."
        )
    book = compile_book(
        found.etymons,
        {**_dictionaries_as_works(found), **found.bibliography},
        found.acknowledgements(),
        head=_chosen(head, head_languages(found.etymons), "word"),
        gloss_language=_chosen(gloss_language, gloss_languages(found.etymons), "gloss"),
        title=title,
    )
    remarks = []
    if lacking := sum(map(len, book.appendices.values())):
        name = language_name(book.language)
        remarks.append(f"Etymons without a word in {name} follow its last letter: {lacking:,}.")
    if numbers := [str(etymon.number) for etymon in found.etymons if etymon.conflicts]:
        listed = ", ".join(numbers[:_MOST_NAMED]) + " and others" * (len(numbers) > _MOST_NAMED)
        remarks.append(f"Check the etymons whose decisions contradict each other: No. {listed}.")
    return book, remarks


def _dictionaries_as_works(found: Findings) -> dict[str, Source]:
    """Judgements taken from a dictionary cite its whole credit, too long to repeat in entries."""
    return {
        own.credit: Source(own.credit, fields={"shorthand": own.name, "title": own.credit})
        for own in found.lexicon.credits
    }


def _chosen(given: str, offered: list[str], what: str) -> str:
    code = language_code(given) if given else next(iter(offered), "")
    if given and code not in offered:
        remedy = f"Choose from: {', '.join(offered)}." if offered else "Leave that option out."
        raise KinwordError(f"No etymon has a {what} in {language_name(code)}. {remedy}")
    return code
