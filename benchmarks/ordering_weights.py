"""Rebuild a shipped ordering model: `python -m benchmarks.ordering_weights linker|scnn`."""

import typer

from benchmarks import ons
from core.news.ordering.designs import SHIPPED
from core.news.ordering.model import OrderingModel
from core.news.ordering.training import fit
from kinword.commands.console import with_progress
from kinword.news.ordering import load_encoder


def rebuild(name: str) -> None:
    """The benchmark's test series stay out, so that it can measure what is shipped."""
    path = SHIPPED[name]
    articles, _ = ons.split()
    model = OrderingModel(name, load_encoder())
    with_progress(fit(model, articles, tune_encoder=name == "linker"))
    model.save(path)


if __name__ == "__main__":
    typer.run(rebuild)
