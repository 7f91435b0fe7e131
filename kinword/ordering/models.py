"""The ordering models that a store offers, and training one on a newsroom's archive.

A shipped model is named after its design, and a trained one after its design and run: "linker-12".
Only loading and training import torch.
"""

import os
import threading
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import KinwordError
from core.ordering.archive import Article, paragraphs_of, split_by_series
from core.ordering.designs import DESIGNS, SHIPPED
from core.ordering.metrics import accuracy, restored_orders
from core.ordering.orderer import Orderer
from core.progress import Progress, Steps, within
from db import runs
from db.runs import Outcome, Run, State
from db.store import Store
from kinword.ordering import archives

if TYPE_CHECKING:
    from core.ordering.encoder import SentenceEncoder
    from core.ordering.model import OrderingModel

WEIGHTS_FILE = "orderer.safetensors"
_SEEN_BY_SHIPPED = "corpus-ons"
_HELD_OUT = 0.2
_MOST_TESTED = 1000
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Offer:
    """A model that can be used. A shipped one has no `run`."""

    name: str
    design: str
    path: Path
    run: Run | None = None

    @property
    def title(self) -> str:
        source = f"run {self.run.id}" if self.run else "shipped"
        return f"{DESIGNS[self.design].title} ({source})"


def offers(store: Store) -> list[Offer]:
    """The shipped models, the best first, and then the trained ones, the newest first."""
    return [Offer(name, name, path) for name, path in SHIPPED.items()] + [
        Offer(f"{run.subject}-{run.id}", run.subject, store.run_folder(run.id) / WEIGHTS_FILE, run)
        for run in runs.history(store, archives.JOB, states=[State.DONE])
    ]


def orderer_names(store: Store) -> list[str]:
    return [offer.name for offer in offers(store)]


def offer_named(store: Store, name: str) -> Offer:
    """The name of a design that is not shipped stands for its newest model."""
    wanted = name.lower()
    for offer in offers(store):
        if wanted in (offer.name, offer.design):
            return offer
    if wanted in DESIGNS:
        raise KinwordError(
            f"{DESIGNS[wanted].title} is not trained yet. Train it on the Ordering page, or with "
            f"`kinword learn-order --model {wanted}`."
        )
    names = ", ".join(orderer_names(store))
    raise KinwordError(f"There is no ordering model called {name}. Choose one of: {names}.")


def load_orderer(store: Store, name: str) -> Orderer:
    """Threads may share the result, which remembers the sentences that it has encoded."""
    path = offer_named(store, name).path
    with _loading:
        return _shared(path, _encoder_folder(), store if path not in SHIPPED.values() else None)


def train(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """The worker's job. However it ends, the uploaded archive is then deleted."""
    try:
        return (yield from _train(store, run, folder))
    finally:
        archives.drop_unneeded(store, finished=run)


def _train(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """A fifth of the articles judge the new model and the shipped Linker."""
    articles = yield from within(0.0, 0.03, archives.articles_for(store, run))
    yield Progress(0.03, "Loading the sentence encoder")
    from core.ordering.training import fit

    rest, held_out = split_by_series(articles, share=_HELD_OUT, seed=run.seed)
    model = _starting_point(run.subject, seed=run.seed)
    tune_encoder = run.settings.get("tune_encoder", False)
    yield from within(0.05, 0.85, fit(model, rest, tune_encoder=tune_encoder, seed=run.seed))
    model.save(folder / WEIGHTS_FILE)
    figures = yield from within(0.85, 0.92, _figures(model, held_out))
    message = f"Kendall's tau is {figures['tau']:.2f} on held-out articles."
    if run.settings.get("corpus") != _SEEN_BY_SHIPPED:
        shipped = yield from within(0.92, 1.0, _figures(_load(SHIPPED["linker"]), held_out))
        figures["shipped_tau"] = shipped["tau"]
        message += f" The shipped Linker has {shipped['tau']:.2f} on them."
    return Outcome(
        message, figures, {"articles": len(rest), "paragraphs": len(paragraphs_of(rest))}
    )


def load_encoder() -> "SentenceEncoder":
    folder = _encoder_folder()
    from core.ordering.encoder import SentenceEncoder

    return SentenceEncoder.load(folder)


def _encoder_folder() -> Path | None:
    named = os.environ.get("KINWORD_SENTENCE_ENCODER", "")
    if named.lower() == "none":
        raise KinwordError(
            "Ordering needs its encoder. Unset KINWORD_SENTENCE_ENCODER, which turns it off."
        )
    if named and not Path(named).is_dir():
        raise KinwordError(f"KINWORD_SENTENCE_ENCODER names {named}, which is not a folder.")
    return Path(named) if named else None


def _load(path: Path) -> "OrderingModel":
    encoder = load_encoder()
    from core.ordering.model import OrderingModel

    return OrderingModel.load(path, encoder)


@lru_cache(maxsize=3)
def _shared(path: Path, _encoder: Path | None, _owner: Store | None) -> Orderer:
    return _load(path)


def _starting_point(design: str, *, seed: int) -> "OrderingModel":
    """Linker goes on from its shipped weights. The thesis's models start from nothing."""
    from core.ordering.model import OrderingModel

    if design == "linker":
        return _load(SHIPPED[design])
    return OrderingModel(design, load_encoder(), seed=seed)


def _figures(orderer: Orderer, articles: list[Article]) -> Steps[dict[str, float]]:
    paragraphs = paragraphs_of(articles)[:_MOST_TESTED]
    return asdict(accuracy((yield from restored_orders(orderer.order, paragraphs))))
