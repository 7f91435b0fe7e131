"""A report as text, Markdown, HTML or JSON."""

import json
import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from html import escape

from core.news.rendering.charts import chart_rows, chart_svg
from core.news.report import Report, Sentence

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#&]|^[-+](?= )|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )")
_STYLE = """
:root { color-scheme: light dark; }
body { font: 1.1rem/1.55 Georgia, serif; max-width: 42rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.7rem; line-height: 1.2; }
h1, footer, details, svg { font-family: system-ui, sans-serif; }
footer, details { font-size: .85rem; }
figure { margin: 1.5rem 0; }
svg { width: 100%; height: auto; }
th, td { padding: .1rem .6rem; text-align: left; }
"""


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"

    @property
    def suffix(self) -> str:
        return {Format.TEXT: ".txt", Format.MARKDOWN: ".md"}.get(self, f".{self}")


def render(report: Report, form: Format) -> str:
    renderers = {
        Format.TEXT: _text,
        Format.MARKDOWN: _markdown,
        Format.HTML: _html,
        Format.JSON: _json,
    }
    return renderers[form](report) + "\n"


def _text(report: Report) -> str:
    return "\n\n".join([report.headline.text, *report.prose, "\n".join(report.footer)])


def _markdown(report: Report) -> str:
    def literal(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", text)

    footer = (f"*{literal(line)}*" for line in report.footer)
    return "\n\n".join([f"# {literal(report.headline.text)}", *map(literal, report.prose), *footer])


def _html(report: Report) -> str:
    headline = escape(report.headline.text)
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{headline}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<article>",
            f"<h1>{headline}</h1>",
            *(f"<p>{escape(paragraph, quote=False)}</p>" for paragraph in report.prose),
            f"<figure>{chart_svg(report.chart)}</figure>",
            f"<footer>{''.join(f'<p>{escape(line)}</p>' for line in report.footer)}</footer>",
            "</article>\n<details><summary>The chart's data</summary>",
            _html_table(chart_rows(report.chart)),
            "</details>\n</body>\n</html>",
        ]
    )


def _html_table(rows: Sequence[Sequence[object]]) -> str:
    def row(cells: Iterable[object], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    return "\n".join(["<table>", row(rows[0], "th"), *(row(r, "td") for r in rows[1:]), "</table>"])


def _json(report: Report) -> str:
    chart = report.chart
    document = {
        "headline": report.headline.text,
        "paragraphs": [[_traced(sentence) for sentence in each] for each in report.paragraphs],
        "notes": report.notes,
        "source": report.source_line,
        "focus": report.focus,
        "period": report.period,
        "planner": report.planner,
        "chart": {
            "title": chart.title,
            "unit": chart.unit,
            "periods": chart.periods,
            "lines": [{"name": line.name, "values": line.values} for line in chart.lines],
        },
    }
    return json.dumps(document, ensure_ascii=False, indent=2)


def _traced(sentence: Sentence) -> dict[str, object]:
    cells = [
        {"area": c.area, "period": c.period, "series": c.series, "value": c.value, "flags": c.flags}
        for c in sentence.cells
    ]
    return {"text": sentence.text, "cells": cells, "arithmetic": sentence.arithmetic}
