"""The articles that an ordering run learns from: an upload, or a corpus from the catalogue."""

import hashlib
import json
import random
from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from core.errors import KinwordError
from core.io.files import WESTERN, File, written_aside
from core.ordering.archive import Article, paragraphs_of, read_archive
from core.ordering.orderer import DESIGNS
from core.progress import Steps
from db.store import Store
from kinword import catalogue

CORPUS_KIND = "articles"
FEWEST_ARTICLES = 5
FEWEST_PARAGRAPHS = 50
MOST_SENTENCES = 40_000


@dataclass(frozen=True, slots=True)
class OrderingSettings:
    """A run learns from a `corpus` of the catalogue, or from the kept file named `upload`."""

    corpus: str = ""
    upload: str = ""
    tune_encoder: bool = False


def settings_for(
    store: Store, source: str | Sequence[Article], *, tune_encoder: bool
) -> OrderingSettings:
    """A run's settings. `source` is a corpus's name, or articles to keep for the worker."""
    if isinstance(source, str):
        return OrderingSettings(corpus=catalogue.data_set(source).name, tune_encoder=tune_encoder)
    refuse_too_few(source)
    text = json.dumps([(article.series, article.paragraphs) for article in _sample(source)])
    # Named after its content, so that asking twice gives the same settings and so one run.
    path = _folder(store) / f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.json"
    with written_aside(path) as draft:
        draft.write_text(text, encoding="utf-8")
    return OrderingSettings(upload=path.name, tune_encoder=tune_encoder)


def known_design(name: str) -> str:
    if name.lower() not in DESIGNS:
        designs = ", ".join(DESIGNS)
        raise KinwordError(f"There is no design called {name}. Choose one of: {designs}.")
    return name.lower()


def refuse_too_few(articles: Sequence[Article]) -> None:
    paragraphs = len(paragraphs_of(articles))
    if len(articles) < FEWEST_ARTICLES or paragraphs < FEWEST_PARAGRAPHS:
        raise KinwordError(
            f"The archive is too small (articles: {len(articles)}; paragraphs of two or more "
            f"sentences: {paragraphs}). Training needs {FEWEST_ARTICLES} and {FEWEST_PARAGRAPHS}. "
            "Give a file for each article, or put a line [EOF] between articles."
        )


def articles_for(store: Store, settings: OrderingSettings) -> Steps[list[Article]]:
    if settings.corpus:
        paths = yield from catalogue.download(settings.corpus)
        articles, _ = read_archive(map(File.read, paths), WESTERN)  # Nobody is there to ask.
        refuse_too_few(articles)
        return _sample(articles)
    try:
        rows = json.loads((_folder(store) / settings.upload).read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise KinwordError("The uploaded archive is no longer here. Upload it again.") from error
    return [Article(series, tuple(map(tuple, paragraphs))) for series, paragraphs in rows]


def drop_uploads_except(store: Store, needed: Collection[str]) -> None:
    for path in _folder(store).glob("[!.]*.json"):
        if path.name not in needed:
            path.unlink(missing_ok=True)


def _sample(articles: Sequence[Article]) -> list[Article]:
    """Random articles within the limit, since training holds every token's state in memory."""
    room, kept = MOST_SENTENCES, []
    for article in random.Random(0).sample(articles, len(articles)):
        ends = list(accumulate(map(len, article.paragraphs)))
        fitting = bisect_right(ends, min(room, MOST_SENTENCES // FEWEST_ARTICLES))
        shortened = Article(article.series, article.paragraphs[:fitting])
        if paragraphs_of([shortened]):
            room -= ends[fitting - 1]
            kept.append(shortened)
    return kept


def _folder(store: Store) -> Path:
    return store.home / "archives"
