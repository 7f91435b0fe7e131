"""A report as a news item in IPTC's ninjs 3.1, with its chart as an associated graphic."""

import json
from base64 import b64encode
from datetime import UTC, datetime
from html import escape
from uuid import NAMESPACE_URL, uuid5

from core.io.sheet_output import csv_for_spreadsheets
from core.news.rendering.charts import HEIGHT, WIDTH, chart_rows, description
from core.news.rendering.pictures import chart_svg
from core.news.report import Chart, Report

_STANDARD = {
    "name": "ninjs",
    "version": "3.1",
    "schema": "http://www.iptc.org/std/ninjs/ninjs-schema_3.1.json#",
}


def ninjs(report: Report) -> str:
    """The notes end the body, and are also in `edNote`, which a receiving desk reads first."""
    paragraphs = [*report.prose, *report.footer]
    text = "\n\n".join(paragraphs)
    markup = "\n".join(f"<p>{escape(paragraph, quote=False)}</p>" for paragraph in paragraphs)
    item = {
        "uri": _uri(report.headline.text + text),
        "standard": _STANDARD,
        "type": "text",
        "language": "en",
        "versionCreated": datetime.now(UTC).isoformat(timespec="seconds"),
        "headlines": [{"contentType": "text/plain", "value": report.headline.text}],
        "bodies": [
            {"contentType": "text/plain", "value": text},
            {"contentType": "text/html", "value": markup},
        ],
        "edNote": "\n".join(report.footer),
        "associations": [_graphic(report.chart)],
    }
    return json.dumps(item, ensure_ascii=False, indent=2)


def _graphic(chart: Chart) -> dict[str, object]:
    """The files are inside the item, since there is no server to fetch them from."""
    svg, data = chart_svg(chart), csv_for_spreadsheets(chart_rows(chart))
    return {
        "name": "chart",
        "uri": _uri(svg),
        "type": "graphic",
        "headlines": [{"contentType": "text/plain", "value": chart.title}],
        "descriptions": [{"contentType": "text/plain", "value": description(chart)}],
        "renditions": [
            _rendition("svg", "image/svg+xml", svg.encode()) | {"width": WIDTH, "height": HEIGHT},
            _rendition("data", "text/csv", data),
        ],
    }


def _rendition(name: str, media_type: str, content: bytes) -> dict[str, object]:
    address = f"data:{media_type};base64,{b64encode(content).decode()}"
    return {"name": name, "contentType": media_type, "href": address}


def _uri(content: str) -> str:
    """The same content has the same identifier, so that a receiver can tell a repeat."""
    return uuid5(NAMESPACE_URL, f"kinword:{content}").urn
