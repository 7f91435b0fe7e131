"""Reports in a zip, each with its chart, the chart's data and the cells that it cites."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence

from core.io.sheet_output import csv_for_spreadsheets
from core.news.rendering.charts import chart_rows, chart_svg
from core.news.rendering.formats import Format, render
from core.news.report import Report


def file_stem(report: Report) -> str:
    """A name that is safe on any file system: `FI-2021-02`."""
    return re.sub(r"[\W_]+", "-", f"{report.focus[:60]} {report.period}").strip("-")


class Bundle:
    """A zip in memory, with a folder for each report. It keeps no report once that is written."""

    def __init__(self, form: Format) -> None:
        self._form = form
        self._buffer = io.BytesIO()
        self._archive = zipfile.ZipFile(self._buffer, "w", zipfile.ZIP_DEFLATED)
        self._folders: set[str] = set()

    def add(self, report: Report) -> "Bundle":
        folder = file_stem(report)
        folder += f"_{len(self._folders)}" if folder.casefold() in self._folders else ""
        self._folders.add(folder.casefold())
        write = self._archive.writestr
        write(f"{folder}/report{self._form.suffix}", render(report, self._form))
        write(f"{folder}/chart.svg", chart_svg(report.chart))
        write(f"{folder}/chart.csv", csv_for_spreadsheets(chart_rows(report.chart)))
        write(f"{folder}/cells.csv", csv_for_spreadsheets(_cell_rows(report)))
        return self

    def closed(self, *, left_out: Sequence[str] = ()) -> bytes:
        """The finished zip. `left_out` says why some areas have no report."""
        if left_out:
            self._archive.writestr("left-out.txt", "\n".join(left_out) + "\n")
        self._archive.close()
        return self._buffer.getvalue()


def _cell_rows(report: Report) -> Iterable[Sequence[object]]:
    yield "sentence", "area", "period", "series", "value", "flags"
    for number, sentence in enumerate(report.sentences, start=1):
        for cell in sentence.cells:
            yield number, cell.area, cell.period, cell.series, cell.value, cell.flags
