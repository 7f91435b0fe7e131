"""Sentence ordering on the ONS bulletins: `python -m benchmarks.quality.ordering [DESIGN...]`.

The thesis's models are trained in the run. Linker is the shipped one, unless the run is on the
development split, which that has seen.
"""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Annotated

import numpy as np
import typer
from scipy.sparse import vstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from benchmarks.data import ons
from benchmarks.markdown import print_header, print_row
from core.ordering.archive import Article, Paragraph, paragraphs_of
from core.ordering.metrics import accuracy, kendall_tau, restored_orders
from core.ordering.model import OrderingModel
from core.ordering.orderer import DESIGNS, SHIPPED
from core.ordering.training import fit
from core.progress import finish
from core.text.encoders import ORDERING_ENCODER
from kinword.console import get_encoder
from kinword.ordering.models import load_encoder

Order = Callable[[Sequence[str]], list[int]]

THESIS = {
    "scnn": "0.414 / 42.0 / 44.6",
    "sbilstm": "0.189 / 32.4 / 36.7",
    "posnet": "0.128 / 28.9 / 34.6",
    "pointer": "0.438 / 44.0 / 45.9",
}


def main(
    designs: Annotated[list[str] | None, typer.Argument()] = None,
    tune_encoder: bool = False,
    dev: bool = False,
) -> None:
    train, held_out = ons.split("dev" if dev else "test")
    test = paragraphs_of(held_out)
    print(f"{len(paragraphs_of(train)):,} paragraphs to train on, {len(test):,} to test on\n")
    print_header(
        "Model", "Kendall's tau", "PMR", "PAcc", "Training, s", "Thesis, on Statistics Finland"
    )
    _row("Random", lambda sentences: list(range(len(sentences))), test, "", "0.006 / 23.4 / 30.5")
    series = [article.series for article in held_out for _ in paragraphs_of([article])]
    [(largest, size)] = Counter(series).most_common(1)
    orders = _row("TF-IDF", tfidf(paragraphs_of(train)), test, "", "")
    without_largest = {"TF-IDF": _tau(orders, series, without=largest)}
    for design in designs or [*THESIS, "linker"]:
        if design == "linker" and not dev:
            get_encoder(ORDERING_ENCODER)
            model, seconds = OrderingModel.load(SHIPPED[design], load_encoder()), "shipped"
        else:
            model, seconds = _trained(design, train, tune_encoder or design == "linker")
        orders = _row(DESIGNS[design].title, model.order, test, seconds, THESIS.get(design, ""))
        without_largest[DESIGNS[design].title] = _tau(orders, series, without=largest)
    print(f"\nOne publication series supplies {size / len(test):.0%} of the test. Tau without it:")
    for title, tau in without_largest.items():
        print(f"  {title}: {tau}")


def tfidf(paragraphs: Sequence[Paragraph]) -> Order:
    """Pairwise logistic regression on the difference of two sentences' word and bigram vectors."""
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    words.fit(sentence for paragraph in paragraphs for sentence in paragraph)
    earlier, later = zip(*(pair for p in paragraphs for pair in combinations(p, 2)), strict=True)
    gaps = words.transform(later) - words.transform(earlier)
    lateness = LogisticRegression(fit_intercept=False, max_iter=1000)
    lateness.fit(vstack([gaps, -gaps]), np.repeat([1, 0], len(later)))
    return lambda sentences: (
        lateness.decision_function(words.transform(sentences)).argsort().tolist()
    )


def _trained(design: str, articles: list[Article], tune_encoder: bool) -> tuple[OrderingModel, str]:
    start = time.perf_counter()
    get_encoder(ORDERING_ENCODER)
    model = OrderingModel(design, load_encoder())
    finish(fit(model, articles, tune_encoder=tune_encoder))
    return model, f"{time.perf_counter() - start:.0f}"


def _row(title: str, order: Order, test: Sequence[Paragraph], *rest: str) -> list[list[int]]:
    """Print a model's figures, and return its orders."""
    orders = finish(restored_orders(order, test))
    found = accuracy(orders)
    print_row(title, _mean_tau(orders), f"{100 * found.pmr:.1f}", f"{100 * found.pacc:.1f}", *rest)
    return orders


def _tau(orders: list[list[int]], series: list[str], *, without: str) -> str:
    return _mean_tau([one for one, name in zip(orders, series, strict=True) if name != without])


def _mean_tau(orders: list[list[int]]) -> str:
    taus = [kendall_tau(order) for order in orders]
    return f"{np.mean(taus):.3f} ± {np.std(taus) / len(taus) ** 0.5:.3f}"


if __name__ == "__main__":
    typer.run(main)
