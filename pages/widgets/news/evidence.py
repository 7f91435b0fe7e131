"""What stands behind a sentence: its cells, its arithmetic, its chart and why it was chosen."""

from collections.abc import Sequence
from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.news.differences import facts_told
from core.news.editing import facts_of
from core.news.planners.outline import Outline
from core.news.planners.plan import Choice, Plan
from core.news.planners.reasons import why_told
from core.news.rendering.charts import COLOURS
from core.news.report import Cell, Chart, Sentence
from core.news.wording.language import language
from core.news.wording.narrator import fact_text
from core.news.writing import evidence_chart
from core.tables.flags import in_words
from core.tables.table import Table
from pages.widgets.shared.text import plain

_DASHES = ("solid", "dash", "dot", "dashdot")


def show_evidence(
    sentence: Sentence, table: Table, outline: Outline | None, plan: Plan | None
) -> None:
    """A draft has no `plan`."""
    choices = plan.choices if plan else {}
    st.markdown(f"**{plain(sentence.text)}**")
    chosen = [choices[key] for key in sentence.facts if key in choices]
    tabs = st.tabs(["Cells and arithmetic", *(["Why it was chosen"] if chosen else [])])
    with tabs[0]:
        st.text("\n".join(sentence.arithmetic))
        left, right = st.columns([6, 5])
        left.dataframe(_cell_rows(sentence.cells, table), hide_index=True, height=300)
        facts = facts_told([sentence], facts_of(outline)) if outline else []
        if outline and facts:
            chart = evidence_chart(facts, outline.scope.focus, language())
            right.plotly_chart(_plot(chart), config={"displayModeBar": False})
    if plan and chosen:
        with tabs[1]:
            for choice in chosen:
                _show_choice(choice, plan)
            st.caption(
                "Score = (0.25 + outlierness / (1 + outlierness)) × kind of fact × recency, "
                "times the planner's own factors. The neural planner takes it as one of its inputs."
            )


def _show_choice(choice: Choice, plan: Plan) -> None:
    with st.container(border=True):
        _show_factors("Chosen", choice)
        st.markdown(plain(why_told(choice, plan)))
        for number, runner_up in enumerate(choice.runners_up, start=1):
            _show_factors(f"Runner-up {number}", runner_up)


def _show_factors(standing: str, choice: Choice) -> None:
    """As running text, since a table of so many columns does not fit a phone."""
    factors = {
        "Outlierness": choice.fact.outlierness,
        "Kind of fact": choice.fact.weight,
        "Recency": choice.candidate.recency,
        "Similarity": choice.similarity,
        "Penalty": choice.penalty,
        "Ordering weight": choice.neural_weight,
        "Score": choice.score,
    }
    shown = " · ".join(f"{name} {v:.2f}" for name, v in factors.items() if v is not None)
    st.markdown(f"*{standing}:* {plain(fact_text(choice.fact))}  \n:small[:gray[{shown}]]")


def _cell_rows(cells: Sequence[Cell], table: Table) -> list[dict[str, object]]:
    labels = {area.code: area.label for area in table.areas}
    rows = [
        {
            "Area": labels.get(cell.area, cell.area),
            "Period": cell.period,
            "Value": cell.value,
            "Series": cell.series,
            "In the file": cell.place,
            "Flags": in_words(cell.flags),
        }
        for cell in cells
    ]
    used = [name for name in next(iter(rows), {}) if any(row[name] != "" for row in rows)]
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
