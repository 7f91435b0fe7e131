"""An etymon's words and the decisions between them, as a graph."""

from collections.abc import Mapping
from html import escape

import streamlit as st

from core.cognates.verdicts import Pair, Verdict
from core.etymology.etymon import Etymon, Member, Role
from core.lexicon.languages import language_name
from core.review.decisions import Standing
from pages.widgets.review.pair_table import headword

_MOST_WORDS = 40
_OUTSIDER_STYLE = ', fillcolor="#fdf0d5", color="#b7791f"'
_GRAPH_STYLE = """
    bgcolor=transparent; layout=neato; overlap=vpsc; sep="+8"; size="7,7"; outputorder=edgesfirst;
    node [shape=box, style="rounded,filled", fillcolor="#d9eef0", color="#0f6e78",
          fontname="Arial", fontsize=11, margin="0.18,0.06"];
    edge [color="#8a9499", fontcolor="#8a9499", fontname="Arial", fontsize=10, len=2.2];
"""


def show_graph(etymon: Etymon, standings: Mapping[Pair, Standing]) -> None:
    if len(etymon.members) > _MOST_WORDS:
        st.caption(f"A graph is drawn for up to {_MOST_WORDS} words. See Decisions for the pairs.")
        return
    lines = [_node(member) for member in etymon.members]
    lines += [_edge(pair, standing) for pair, standing in standings.items()]
    derivatives = etymon.in_role(Role.DERIVATIVE)
    lines += [f"{member.base} -- {member.word.id} [label=derivative]" for member in derivatives]
    st.graphviz_chart(f"graph {{ {_GRAPH_STYLE} {'; '.join(lines)} }}")


def _node(member: Member) -> str:
    lines = headword(member.word), language_name(member.word.language)
    label = "\\n".join(escape(line).replace("\\", "\\\\") for line in lines)
    return f'{member.word.id} [label="{label}"{"" if member.is_sure_reflex else _OUTSIDER_STYLE}]'


def _edge(pair: Pair, standing: Standing) -> str:
    """Loans are dashed and point at the borrower. Other verdicts but cognate are dotted."""
    a, b = pair
    if standing.verdict is Verdict.COGNATE:
        return f"{a} -- {b}"
    if standing.verdict is Verdict.LOAN:
        direction = {b: "forward", a: "back"}.get(standing.borrower or 0, "none")
        return f'{a} -- {b} [label=loan, style=dashed, color="#b7791f", dir={direction}]'
    warning = ', penwidth=2, color="#e05252"' * (standing.verdict is not Verdict.UNSURE)
    return f"{a} -- {b} [label={standing.name}, style=dotted{warning}]"
