"""Rebuild a shipped ordering model: `python -m benchmarks.weights.ordering linker|scnn`."""

import typer

from benchmarks.data import ons
from core.ordering.model import OrderingModel
from core.ordering.orderer import SHIPPED
from core.ordering.training import fit
from core.text.encoders import ORDERING_ENCODER
from kinword.console import get_encoder, with_progress
from kinword.ordering.models import load_encoder


def rebuild(name: str) -> None:
    """The benchmark's test series stay out, so that it can measure what is shipped."""
    path = SHIPPED[name]
    articles, _ = ons.split()
    get_encoder(ORDERING_ENCODER)
    model = OrderingModel(name, load_encoder())
    with_progress(fit(model, articles, tune_encoder=name == "linker"))
    model.save(path)


if __name__ == "__main__":
    typer.run(rebuild)
