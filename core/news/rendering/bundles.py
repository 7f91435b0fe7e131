"""Reports in a zip, each with its chart, the chart's data and the cells that it cites."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence

from core.news.rendering.charts import chart_rows, chart_svg
from core.news.rendering.formats import Format, render
from core.news.report import Report
from core.sheets import csv_for_spreadsheets


def file_stem(report: Report) -> str:
    """A name that is safe on any file system: `FI-2021-02`."""
    return re.sub(r"[\W_]+", "-", f"{report.focus[:60]} {report.period}").strip("-")


def bundle(reports: Iterable[Report], form: Format, *, left_out: Sequence[str] = ()) -> bytes:
    """A folder for each report. `left_out` says why some area has none."""
    buffer = io.BytesIO()
    taken: set[str] = set()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, report in enumerate(reports, start=1):
            folder = file_stem(report)
            folder += f"_{number}" if folder.casefold() in taken else ""
            taken.add(folder.casefold())
            archive.writestr(f"{folder}/report{form.suffix}", render(report, form))
            archive.writestr(f"{folder}/chart.svg", chart_svg(report.chart))
            archive.writestr(f"{folder}/chart.csv", csv_for_spreadsheets(chart_rows(report.chart)))
            archive.writestr(f"{folder}/cells.csv", csv_for_spreadsheets(_cell_rows(report)))
        if left_out:
            archive.writestr("left-out.txt", "\n".join(left_out) + "\n")
    return buffer.getvalue()


def _cell_rows(report: Report) -> Iterable[Sequence[object]]:
    yield "sentence", "area", "period", "series", "value", "flags"
    for number, sentence in enumerate(report.sentences, start=1):
        for cell in sentence.cells:
            yield number, cell.area, cell.period, cell.series, cell.value, cell.flags
