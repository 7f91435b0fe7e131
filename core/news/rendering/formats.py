"""A report in each format, alone or zipped with its chart and cited cells."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from enum import StrEnum
from html import escape
from typing import NamedTuple

from core.io.sheet_output import csv_for_spreadsheets
from core.news.rendering.charts import chart_rows
from core.news.rendering.ninjs import ninjs
from core.news.rendering.pictures import chart_svg
from core.news.rendering.word import word_document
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
_CELL_FIELDS = ("area", "period", "series", "value", "flags")


class ReportFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    JSON = "json"
    DOCX = "docx"
    NINJS = "ninjs"

    @property
    def suffix(self) -> str:
        return {"text": ".txt", "markdown": ".md", "ninjs": ".ninjs.json"}.get(self, f".{self}")


def render(report: Report, form: ReportFormat) -> bytes:
    if form is ReportFormat.DOCX:
        return word_document(report)
    texts = {"text": _text, "markdown": _markdown, "html": _html, "json": _json, "ninjs": ninjs}
    return f"{texts[form](report)}\n".encode()


def _text(report: Report) -> str:
    return "\n\n".join([report.text, "\n".join(report.footer)])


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
    document = {
        "headline": report.headline.text,
        "paragraphs": [[_traced(sentence) for sentence in each] for each in report.paragraphs],
        "notes": report.notes,
        "source": report.source_line,
        "focus": report.focus,
        "period": report.period,
        "planner": report.planner,
        "chart": asdict(report.chart),
    }
    return json.dumps(document, ensure_ascii=False, indent=2)


def _traced(sentence: Sentence) -> dict[str, object]:
    cells = [{name: getattr(cell, name) for name in _CELL_FIELDS} for cell in sentence.cells]
    return {"text": sentence.text, "cells": cells, "arithmetic": sentence.arithmetic}


def file_stem(report: Report) -> str:
    """A name that is safe on any file system: `FI-2021-02`."""
    return re.sub(r"[\W_]+", "-", f"{report.focus[:60]} {report.period}").strip("-")


class HeadlineRow(NamedTuple):
    """A line of the sheet that comes with the reports on all areas."""

    area: str
    check: str
    """Why the report should be read before it is run, or why there is none. Empty if no doubt."""
    headline: str = ""
    period: str = ""
    folder: str = ""


class Bundle:
    """A zip in memory, with a folder for each report. It keeps no report once that is written."""

    def __init__(self, form: ReportFormat) -> None:
        self._form = form
        self._buffer = io.BytesIO()
        self._archive = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED)
        self._folders: set[str] = set()

    def add(self, report: Report) -> str:
        """Returns the report's folder."""
        folder = file_stem(report)
        folder += f"_{len(self._folders)}" if folder.casefold() in self._folders else ""
        self._folders.add(folder.casefold())
        write = self._archive.writestr
        write(f"{folder}/report{self._form.suffix}", render(report, self._form))
        write(f"{folder}/chart.svg", chart_svg(report.chart))
        write(f"{folder}/chart.csv", csv_for_spreadsheets(chart_rows(report.chart)))
        write(f"{folder}/cells.csv", csv_for_spreadsheets(_cell_rows(report)))
        return folder

    def closed(self, headlines: Sequence[HeadlineRow] = ()) -> bytes:
        """The finished zip, with any headlines as a sheet."""
        if headlines:
            sheet = csv_for_spreadsheets([HeadlineRow._fields, *headlines])
            self._archive.writestr("headlines.csv", sheet)
        if left_out := [row.check for row in headlines if not row.folder]:
            self._archive.writestr("left-out.txt", "\n".join(left_out) + "\n")
        self._archive.close()
        return self._buffer.getvalue()


def zipped(report: Report, form: ReportFormat) -> bytes:
    bundle = Bundle(form)
    bundle.add(report)
    return bundle.closed()


def _cell_rows(report: Report) -> Iterable[Sequence[object]]:
    yield "sentence", *_CELL_FIELDS
    for number, sentence in enumerate(report.sentences, start=1):
        for cell in sentence.cells:
            yield number, *(getattr(cell, name) for name in _CELL_FIELDS)
