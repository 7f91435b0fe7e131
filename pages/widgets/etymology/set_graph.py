"""A cognate set as a graph of the decisions that hold it together."""

from collections.abc import Mapping
from html import escape

from core.cognates.verdicts import Pair, Verdict
from core.etymology.sets import CognateSet
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.review.decisions import Standing
from pages.widgets.review.pair_table import headword

MOST_WORDS = 40

_STYLE = """
    bgcolor=transparent; layout=neato; overlap=vpsc; sep="+8"; size="7,7"; outputorder=edgesfirst;
    node [shape=box, style="rounded,filled", fillcolor="#d9eef0", color="#0f6e78",
          fontname="Arial", fontsize=11, margin="0.18,0.06"];
    edge [color="#8a9499", fontcolor="#8a9499", fontname="Arial", fontsize=10, len=2.2];
"""


def set_graph(
    cognates: CognateSet, standings: Mapping[Pair, Standing], words: Mapping[int, Word]
) -> str:
    """Graphviz source. Loans are dashed and point at the borrower, and rejections are dotted."""
    outside = {word for pair in cognates.loans for word in pair} - {w.id for w in cognates.words}
    lines = [f"{word.id} [label={_label(word)}]" for word in cognates.words]
    lines += [
        f'{w} [label={_label(words[w])}, fillcolor="#fdf0d5", color="#b7791f"]' for w in outside
    ]
    lines += [f"{a} -- {b}" for a, b in cognates.pairs]
    lines += [_other_edge(pair, standings[pair]) for pair in (*cognates.conflicts, *cognates.loans)]
    return f"graph {{ {_STYLE} {'; '.join(lines)} }}"


def _other_edge(pair: Pair, standing: Standing) -> str:
    a, b = pair
    if standing.verdict is Verdict.UNRELATED:
        return f'{a} -- {b} [label=unrelated, style=dotted, penwidth=2, color="#e05252"]'
    direction = {b: "forward", a: "back"}.get(standing.details.borrower or 0, "none")
    return f'{a} -- {b} [label=loan, style=dashed, color="#b7791f", dir={direction}]'


def _label(word: Word) -> str:
    lines = (
        escape(text).replace("\\", "\\\\")
        for text in (headword(word), language_name(word.language))
    )
    return '"' + "\\n".join(lines) + '"'
