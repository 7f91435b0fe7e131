"""Which planners Compare shows, and with which model."""

from collections.abc import Collection
from dataclasses import dataclass

import streamlit as st

from core.news.planners.plan import Planner
from kinword.news.fine_tuning import store_planner
from kinword.news.reports import PLANNERS
from kinword.ordering.models import offers
from pages.widgets.news.orderers import await_orderer, ready_orderer
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store

_USUAL = ("neural", "heuristic")


@dataclass(frozen=True, slots=True)
class Lineup:
    names: tuple[str, ...]
    model: str
    core_only: bool

    def ready(self) -> dict[str, Planner]:
        """Those that need no model, or whose model has loaded."""
        orderer = ready_orderer(self.model)
        names = (name for name in self.names if orderer or name != "thesis")
        return {n: store_planner(store(), n, orderer, core_only=self.core_only) for n in names}

    def await_others(self, ready: Collection[str]) -> None:
        """Say why a plan is missing. The page reruns once its model has loaded."""
        if len(ready) < len(self.names):
            await_orderer(self.model)


def choose_lineup() -> Lineup:
    """A link to a sentence's evidence brings its planner along."""
    chosen = st.pills(
        "Planners",
        PLANNERS,
        selection_mode="multi",
        default=_USUAL,
        format_func=str.capitalize,
        key="planners",
        bind="query-params",
    )
    wanted = {*(chosen or _USUAL), st.query_params.get("sentence", "").rpartition("-")[0]}
    titles = {offer.name: offer.title for offer in offers(store())}
    model = url_choice("Ordering model", list(titles), key="model", name=titles.__getitem__)
    core_only = st.toggle("Thesis: keep to the focus area", key="core_only", bind="query-params")
    names = (name for name in dict.fromkeys((*_USUAL, *PLANNERS)) if name in wanted)
    return Lineup(tuple(names), model, core_only)
