"""Reading a newsroom's archive into articles, and splitting it for training and testing."""

import json
import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lxml import etree, html

from core.errors import KinwordError, Problem
from core.io import limits
from core.io.encodings import UnknownEncodingError, with_encoding
from core.io.files import File
from core.ordering.orderer import MOST_SENTENCES
from core.text.sentences import paragraphs_in, sentences_in

Paragraph = tuple[str, ...]

MOST_BYTES = 100 * limits.MEGABYTE
_ARTICLE_END = re.compile(r"\[EOF\]")


@dataclass(frozen=True, slots=True)
class Article:
    """An empty paragraph marks a break in the prose. Articles of a `series` may be much alike."""

    series: str
    paragraphs: tuple[Paragraph, ...]


def read_archive(files: Iterable[File], encoding: str = "") -> tuple[list[Article], list[Problem]]:
    """A paragraph that has come before is dropped. A file that cannot be read stops no other."""
    articles, problems = [], []
    seen: set[Paragraph] = set()
    size = 0
    for file in (member for packed in files for member in packed.unpacked()):
        size += len(file.data)
        limits.refuse_over(MOST_BYTES, size, what="bytes", place="The archive")
        try:
            texts = _reader(file)(with_encoding(file, encoding))
        except UnknownEncodingError:
            raise
        except KinwordError as error:
            problems.append(Problem(file.name, str(error), ""))
            continue
        for number, text in enumerate(texts):
            article = Article(f"{file.name} {number + 1}", tuple(_new_paragraphs(text, seen)))
            if paragraphs_of([article]):
                articles.append(article)
    return articles, problems


def split_by_series(
    articles: Sequence[Article], *, share: float, seed: int = 0
) -> tuple[list[Article], list[Article]]:
    """The rest of the articles, and those of a random `share` of the series."""
    names = sorted({article.series for article in articles})
    apart = set(random.Random(seed).sample(names, round(share * len(names))))
    rest = [article for article in articles if article.series not in apart]
    return rest, [article for article in articles if article.series in apart]


def paragraphs_of(articles: Iterable[Article]) -> list[Paragraph]:
    """The paragraphs that have an order."""
    return [found for article in articles for found in article.paragraphs if len(found) > 1]


def boundary_windows(articles: Iterable[Article]) -> list[Paragraph]:
    """Up to three sentences around each change of paragraph, which have an order too."""
    return [
        (*first[-2:], *second[:2])[:3]
        for article in articles
        for first, second in pairwise(article.paragraphs)
        if first and second and first[-1].endswith(".") and second[-1].endswith(".")
    ]


def _new_paragraphs(texts: Iterable[str], seen: set[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in map(sentences_in, texts):
        yield () if paragraph in seen or len(paragraph) > MOST_SENTENCES else paragraph
        seen.add(paragraph)


def _reader(file: File) -> Callable[[File], list[Iterable[str]]]:
    if file.suffix not in _READERS:
        raise KinwordError(f"This kind of file is not read. Save it as {', '.join(_READERS)}.")
    return _READERS[file.suffix]


def _text(file: File) -> list[Iterable[str]]:
    return [paragraphs_in(article) for article in _ARTICLE_END.split(file.text())]


def _page(file: File) -> list[Iterable[str]]:
    parser = html.HTMLParser(encoding="utf-8")
    try:
        page = html.document_fromstring(file.text().encode(), parser=parser)
    except etree.ParserError as error:
        raise KinwordError("The page is empty. Save it again.") from error
    return [[paragraph.text_content() for paragraph in page.iter("p")]]


def _bulletin(file: File) -> list[Iterable[str]]:
    """A bulletin as the Office for National Statistics publishes it, with its background notes."""
    try:
        bulletin = json.loads(file.text())
        sections = [*bulletin["sections"], *bulletin.get("accordion", [])]
        return [paragraphs_in("\n\n#\n\n".join(part.get("markdown", "") for part in sections))]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise KinwordError(
            'The JSON has no "sections" with "markdown" in each. Save the text as .txt instead.'
        ) from error


_READERS = {".txt": _text, ".md": _text, ".html": _page, ".htm": _page, ".json": _bulletin}
SUFFIXES = (*_READERS, ".zip", ".gz")
