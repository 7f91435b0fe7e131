"""What stands behind a sentence: its cells, its arithmetic, its chart and why it was chosen."""

from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.news.facts.fact import Value, figure_id
from core.news.planners.plan import Choice, FactRole
from core.news.rendering.charts import COLOURS
from core.news.report import Cell, Chart, Sentence
from core.news.wording.narrator import fact_text
from core.tables.flags import in_words
from core.tables.table import Table
from kinword.news.reports import PlannedReport
from pages.widgets.news.brief import drop, pin
from pages.widgets.shared.text import plain

_DASHES = ("solid", "dash", "dot", "dashdot")
_REASONS = {
    FactRole.NUCLEUS: "The nucleus: the fact that its paragraph is about.",
    FactRole.BACKGROUND: "Every plan gives this with the nucleus.",
    FactRole.PINNED: "Pinned.",
    FactRole.SATELLITE: "A satellite: the best score among the facts that were left.",
}


def show_evidence(planned: PlannedReport, sentence: Sentence, table: Table) -> None:
    st.markdown(f"**{plain(sentence.text)}**")
    figures, reasons = st.tabs(["Cells and arithmetic", "Why it was chosen"])
    with figures:
        st.text("\n".join(sentence.arithmetic))
        left, right = st.columns([6, 5])
        left.dataframe(_cell_rows(sentence.cells, table), hide_index=True, height=300)
        right.plotly_chart(_plot(planned.chart(sentence)), config={"displayModeBar": False})
    with reasons:
        for fact_id in sentence.facts:
            _show_choice(planned.choices[fact_id])
        st.caption(
            "Score = (0.25 + outlierness / (1 + outlierness)) × kind of fact × recency, "
            "times the planner's own factors."
        )


def _show_choice(choice: Choice) -> None:
    fact = choice.fact
    with st.container(border=True):
        _show_factors("Chosen", choice)
        st.markdown(_REASONS[choice.role])
        with st.container(horizontal=True):
            if choice.role is not FactRole.PINNED and st.button("Pin", key=f"pin_{fact.id}"):
                pin(fact.id)
            if not isinstance(fact.detail, Value) and st.button("Drop", key=f"drop_{fact.id}"):
                drop(fact.id)
            if st.button("Drop the figure", key=f"all_{fact.id}", help="And all that rests on it"):
                drop(figure_id(fact.figure.sources[-1]))
        for number, runner_up in enumerate(choice.runners_up, start=1):
            _show_factors(f"Runner-up {number}", runner_up)
            if st.button(f"Pin runner-up {number}", key=f"pin_{fact.id}_{number}"):
                pin(runner_up.fact.id)


def _show_factors(standing: str, choice: Choice) -> None:
    """As running text, since a table of so many columns does not fit a phone."""
    factors = {
        "Outlierness": choice.fact.outlierness,
        "Kind of fact": choice.fact.weight,
        "Recency": choice.candidate.recency,
        "Similarity": choice.similarity,
        "Penalty": choice.penalty,
        "Neural weight": choice.neural_weight,
        "Score": choice.score,
    }
    shown = " · ".join(f"{name} {v:.2f}" for name, v in factors.items() if v is not None)
    st.markdown(f"*{standing}:* {plain(fact_text(choice.fact))}  \n:small[:gray[{shown}]]")


def _cell_rows(cells: Sequence[Cell], table: Table) -> list[dict[str, object]]:
    labels = {area.code: area.label for area in table.areas}
    rows = [
        {
            "Area": labels[cell.area],
            "Period": cell.period,
            "Value": cell.value,
            "Series": cell.series,
            "In the file": cell.place,
            "Flags": in_words(cell.flags),
        }
        for cell in cells
    ]
    used = [name for name in rows[0] if any(row[name] != "" for row in rows)]
    return [{name: row[name] for name in used} for row in rows]


def _plot(chart: Chart) -> go.Figure:
    """Plotly reads a few HTML tags in its labels."""
    lines = [
        go.Scatter(
            x=chart.periods,
            y=line.values,
            name=escape(line.name, quote=False),
            mode="lines+markers",
            line={"color": colour, "dash": dash},
            marker={"size": 4},
        )
        for line, colour, dash in zip(chart.lines, COLOURS, _DASHES, strict=False)
    ]
    layout = {
        "title": {"text": escape(chart.title, quote=False), "font": {"size": 14}},
        "xaxis": {"type": "category", "nticks": 7},
        "yaxis": {"title": escape(chart.unit, quote=False)},
        "showlegend": True,
        "legend": {"orientation": "h"},
        "height": 320,
        "margin": {"l": 0, "r": 0, "t": 30, "b": 0},
    }
    return go.Figure(lines, layout)
