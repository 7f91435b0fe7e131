"""Sound correspondences as a heat map whose cells can be clicked."""

from collections import Counter
from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go

from core.cognates.correspondences import NOTHING, Correspondence, Correspondences
from core.text.sounds import sound_class
from core.text.spelling import search_key

_MOST_SOUNDS = 18
_SHADES = [[0, "rgba(42,154,165,0.1)"], [1, "rgba(42,154,165,0.65)"]]


def heat_map(
    table: Correspondences,
    found: Sequence[Correspondence],
    chosen: Correspondence,
    languages: tuple[str, str],
) -> tuple[go.Figure, list[Correspondence]]:
    """The commonest sounds of one place, and the correspondence at each point of the figure.

    A cell's number counts pairs, and its shade is its share of the row.
    """
    rows, columns = (_commonest(table, found, side) for side in (1, 2))
    cells = [c for c in found if c.a in rows and c.b in columns]
    x, y = [columns.index(c.b) for c in cells], [rows.index(c.a) for c in cells]
    shares: list[list[float | None]] = [[None] * len(columns) for _ in rows]
    for cell, column, row in zip(cells, x, y, strict=True):
        shares[row][column] = table.share(cell)
    scale = {"zmin": 0, "zmax": 1, "colorscale": _SHADES, "showscale": False}
    shading = go.Heatmap(z=shares, xgap=2, ygap=2, hoverinfo="skip", **scale)
    outline = {"color": "#d9822b", "width": [2 * (cell == chosen) for cell in cells]}
    # Plotly reports no clicks on a heat map, so its numbers are a scatter plot on top.
    numbers = go.Scatter(
        x=x,
        y=y,
        text=[len(table.support[cell]) for cell in cells],
        hovertext=[escape(f"{cell}, {table.share(cell):.0%}") for cell in cells],
        hoverinfo="text",
        mode="markers+text",
        marker={"size": 22, "symbol": "square", "color": "rgba(0,0,0,0)", "line": outline},
        textfont={"size": 11},
    )
    layout = {
        "xaxis": _axis(columns, languages[1])
        | {"side": "top", "range": [-0.5, len(columns) - 0.5]},
        "yaxis": _axis(rows, languages[0]) | {"range": [len(rows) - 0.5, -0.5]},
        "height": 90 + 24 * max(len(rows), 6),
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
    }
    return go.Figure([numbers, shading], layout), cells


def _commonest(table: Correspondences, found: Sequence[Correspondence], side: int) -> list[str]:
    """In order of sound class, so that like sounds lie together along the diagonal."""
    counts: Counter[str] = Counter()
    for correspondence in found:
        counts[correspondence[side]] += len(table.support[correspondence])
    sounds = [sound for sound, _ in counts.most_common(_MOST_SOUNDS)]
    return sorted(sounds, key=lambda sound: (not sound, sound_class(sound), search_key(sound)))


def _axis(sounds: Sequence[str], title: str) -> dict[str, object]:
    return {
        "title": escape(title),
        "tickvals": list(range(len(sounds))),
        "ticktext": [escape(sound or NOTHING) for sound in sounds],
        "tickfont": {"size": 13},
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }
