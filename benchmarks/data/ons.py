"""The statistical bulletins of the Office for National Statistics, split by publication series."""

from dataclasses import replace
from typing import Literal

from core.errors import KinwordError
from core.io.files import File
from core.ordering.archive import Article, read_archive, split_by_series
from kinword.home import data_folder

_SERIES_LETTERS = 9


def split(part: Literal["dev", "test"] = "test") -> tuple[list[Article], list[Article]]:
    """Articles to train and to measure on. "test" is a fifth, and "dev" a quarter of the rest."""
    paths = sorted((data_folder() / "corpus-ons").glob("*/*.json"))
    if not paths:
        raise KinwordError("The bulletins are not downloaded. Run `kinword fetch corpus-ons`.")
    articles, _ = read_archive(File.read(path) for path in paths)
    articles = [replace(article, series=article.series[:_SERIES_LETTERS]) for article in articles]
    train, test = split_by_series(articles, share=1 / 5)
    return (train, test) if part == "test" else split_by_series(train, share=1 / 4)
