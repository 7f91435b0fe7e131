"""A comparison of cognate models: its figures, and four charts."""

from collections.abc import Mapping
from functools import partial
from itertools import cycle

import plotly.graph_objects as go
import streamlit as st
from plotly.colors import qualitative

from core.cognates.curves import RANKS, Curves
from core.cognates.models import MODELS
from kinword.cognates.comparison import ModelComparison
from pages.widgets.shared.text import plain, with_commands

_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "cross", "triangle-up")
_STYLES = {
    name: {"line": {"color": colour, "dash": dash}, "marker": {"symbol": symbol}}
    for name, colour, dash, symbol in zip(
        MODELS, cycle(qualitative.Plotly), cycle(_DASHES), cycle(_SYMBOLS)
    )
}
_SHARE = {"tickformat": ".0%", "range": [-0.02, 1.02]}


def show_comparison(found: ModelComparison) -> None:
    others = f"{found.rejected:,} rejected"
    if found.random_pairs:
        others = f"{found.rejected + found.random_pairs:,} random or rejected"
    st.caption(
        f"Trained on {found.trained_on:,} labels. Measured on {found.confirmed:,} confirmed and "
        f"{others} pairs that no model has seen."
    )
    for name, cause in found.failures.items():
        st.warning(f"{plain(MODELS[name].title)} was left out. {with_commands(cause)}")
    if found.curves:
        _show_figures(found)
        _show_charts(found)


def _show_figures(found: ModelComparison) -> None:
    columns = {1: "Ranked first (MAR@1)", 10: "In the top 10", 100: "In the top 100"}
    rows = [
        {"Model": MODELS[name].title}
        | {title: f"{dict(curves.recall_at)[k]:.0%}" for k, title in columns.items()}
        | {"Average precision": f"{curves.average_precision:.0%}"}
        for name, curves in found.curves.items()
    ]
    st.table(rows, hide_index=True, border="horizontal")


def _show_charts(found: ModelComparison) -> None:
    chart = partial(_chart, found.curves)
    ranks = {"title": "Candidates read for each word (k)", "type": "log", "tickvals": RANKS}
    recall, chance = _SHARE | {"title": "Recall"}, _SHARE | {"title": "Chance given"}
    precision = chart("precision_recall", "Precision and recall", recall, "Precision")
    calibration = chart("calibration", "Calibration", chance, "Truly related")
    calibration.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line={"color": "grey", "width": 1})
    charts = [
        chart("recall_at", "Cognates found (MAR@k)", ranks, "Recall"),
        precision.update_traces(mode="lines"),
        chart("learning", "Learning curve", {"title": "Labels trained on"}, "In the top 10"),
        calibration,
    ]
    for column, figure in zip([*st.columns(2), *st.columns(2)], charts, strict=True):
        column.plotly_chart(figure, config={"displayModeBar": False})


def _chart(models: Mapping[str, Curves], field: str, title: str, x: Mapping, y: str) -> go.Figure:
    figure = go.Figure()
    for name, curves in models.items():
        points = getattr(curves, field)
        xs, ys = [x for x, _ in points], [y for _, y in points]
        figure.add_scatter(x=xs, y=ys, name=MODELS[name].title, **_STYLES[name])
    return figure.update_traces(mode="lines+markers").update_layout(
        title=title,
        xaxis=dict(x),
        yaxis=_SHARE | {"title": y},
        showlegend=True,
        legend={"orientation": "h", "y": -0.25},
        height=400,
        margin={"t": 40},
    )
