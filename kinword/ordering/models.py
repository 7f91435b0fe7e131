"""The ordering models that a store offers, and training one on a newsroom's archive.

A shipped model is named after its design, and a trained one after its design and run: "linker-12".
Only loading and training import torch.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import KinwordError
from core.ordering.archive import Article, paragraphs_of, split_by_series
from core.ordering.metrics import Accuracy, accuracy, restored_orders
from core.ordering.orderer import DESIGNS, SHIPPED, Orderer
from core.progress import Progress, Steps, within
from core.text.encoders import ORDERING_ENCODER
from db import runs
from db.cache import cached
from db.store import Store
from kinword.jobs import Job, Outcome, Run, State
from kinword.ordering import archives
from kinword.ordering.archives import OrderingSettings

if TYPE_CHECKING:
    from core.ordering.encoder import SentenceEncoder
    from core.ordering.model import OrderingModel

WEIGHTS_FILE = "orderer.safetensors"
_SEEN_BY_SHIPPED = "corpus-ons"
_HELD_OUT = 0.2
_MOST_TESTED = 1000
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class TrainingSize:
    articles: int
    paragraphs: int


@dataclass(frozen=True, slots=True)
class OrderingMetrics(Accuracy):
    """On held-out articles. `shipped_tau` is None if the shipped Linker has learned from them."""

    shipped_tau: float | None = None


OrderingRun = Run[OrderingSettings, TrainingSize, OrderingMetrics]
OrderingOutcome = Outcome[TrainingSize, OrderingMetrics]


@dataclass(frozen=True, slots=True)
class OfferedModel:
    """A model that can be used. A shipped one has no `run`."""

    name: str
    design: str
    path: Path
    run: OrderingRun | None = None

    @property
    def title(self) -> str:
        source = f"run {self.run.id}" if self.run else "shipped"
        return f"{DESIGNS[self.design].title} ({source})"


def offers(store: Store) -> list[OfferedModel]:
    """The shipped models, the best first, and then the trained ones, the newest first."""
    found = [OfferedModel(name, name, path) for name, path in SHIPPED.items()]
    for run in OrderingJob.all_runs(store, states=[State.DONE]):
        path = store.run_folder(run.id) / WEIGHTS_FILE
        found.append(OfferedModel(f"{run.subject}-{run.id}", run.subject, path, run))
    return found


def orderer_names(store: Store) -> list[str]:
    return [offer.name for offer in offers(store)]


def offer_named(store: Store, name: str) -> OfferedModel:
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
    return _shared(store, offer_named(store, name).path)


@dataclass(frozen=True)
class OrderingJob(Job[OrderingSettings, TrainingSize, OrderingMetrics, None]):
    """Train a model of one design. Every finished run's model stays on offer."""

    design: str

    kind = "ordering"
    name = "Sentence ordering"

    def settings_for(
        self, store: Store, source: str | Sequence[Article], *, tune_encoder: bool
    ) -> OrderingSettings:
        settings = archives.settings_for(store, source, tune_encoder=tune_encoder)
        self._drop_unneeded_uploads(store, new=settings.upload)
        return settings

    def work(self, store: Store, run: OrderingRun, folder: Path) -> Steps[OrderingOutcome]:
        try:
            return (yield from self._train(store, run, folder))
        finally:
            self._drop_unneeded_uploads(store, finished=run.id)

    def _train(self, store: Store, run: OrderingRun, folder: Path) -> Steps[OrderingOutcome]:
        """Train, then test the new model and the shipped Linker on a held-out fifth."""
        articles = yield from within(0.0, 0.03, archives.articles_for(store, run.settings))
        yield from within(0.03, 0.04, ORDERING_ENCODER.download())
        yield Progress(0.04, "Loading the sentence encoder")
        from core.ordering.training import fit

        rest, held_out = split_by_series(articles, share=_HELD_OUT, seed=run.seed)
        model = _starting_point(self.design, seed=run.seed)
        fitting = fit(model, rest, tune_encoder=run.settings.tune_encoder, seed=run.seed)
        yield from within(0.05, 0.85, fitting)
        model.save(folder / WEIGHTS_FILE)
        own = yield from within(0.85, 0.92, _evaluate(model, held_out))
        message, shipped_tau = f"Kendall's tau is {own.tau:.2f} on held-out articles.", None
        if run.settings.corpus != _SEEN_BY_SHIPPED:
            shipped = yield from within(0.92, 1.0, _evaluate(_load(SHIPPED["linker"]), held_out))
            shipped_tau = shipped.tau
            message += f" The shipped Linker has {shipped_tau:.2f} on them."
        metrics = OrderingMetrics(own.tau, own.pmr, own.pacc, shipped_tau)
        return Outcome(message, metrics, TrainingSize(len(rest), len(paragraphs_of(rest))))

    def _drop_unneeded_uploads(
        self, store: Store, *, finished: int | None = None, new: str = ""
    ) -> None:
        """An upload is kept only while a run waits for it."""
        waiting = self.all_runs(store, states=runs.UNFINISHED)
        needed = {run.settings.upload for run in waiting if run.id != finished}
        archives.drop_uploads_except(store, {*needed, new})


def load_encoder() -> "SentenceEncoder":
    ORDERING_ENCODER.require()  # Any refusal comes before the wait for torch.
    from core.ordering.encoder import SentenceEncoder

    return SentenceEncoder.load()


def _load(path: Path) -> "OrderingModel":
    encoder = load_encoder()
    from core.ordering.model import OrderingModel

    return OrderingModel.load(path, encoder)


@cached(keep=3, revision=lambda *_: ORDERING_ENCODER.name)
def _shared(_store: Store, path: Path) -> Orderer:
    with _loading:
        return _load(path)


def _starting_point(design: str, *, seed: int) -> "OrderingModel":
    """Linker goes on from its shipped weights. The thesis's models start from nothing."""
    from core.ordering.model import OrderingModel

    if design == "linker":
        return _load(SHIPPED[design])
    return OrderingModel(design, load_encoder(), seed=seed)


def _evaluate(orderer: Orderer, articles: list[Article]) -> Steps[Accuracy]:
    paragraphs = paragraphs_of(articles)[:_MOST_TESTED]
    return accuracy((yield from restored_orders(orderer.order, paragraphs)))
