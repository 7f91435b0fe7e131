"""Writing news reports."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from core.errors import KinwordError
from kinword.console import say, with_progress
from kinword.tables.commands import reads_table

if TYPE_CHECKING:
    from core.tables.table import Table

app = typer.Typer()


@app.command()
@reads_table
def report(
    table: "Table",
    *,
    focus: Annotated[
        str | None, typer.Option(metavar="AREA", help="The area to report on, by code or name.")
    ] = None,
    planner: Annotated[
        Literal["trivial", "heuristic", "neural", "thesis"],
        typer.Option(case_sensitive=False, help="What chooses the facts."),
    ] = "heuristic",
    period: Annotated[
        str | None, typer.Option(metavar="P", help="The period to report. Default: the latest.")
    ] = None,
    form: Annotated[
        Literal["text", "markdown", "html", "json", "docx", "ninjs"],
        typer.Option("--format", case_sensitive=False),
    ] = "text",
    reference: Annotated[
        str | None, typer.Option(metavar="AREA", help="An area to compare with, or 'none'.")
    ] = None,
    theme: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Report on this theme. Repeatable.")
    ] = None,
    paragraphs: Annotated[
        int | None, typer.Option(min=1, max=20, help="The most. Default: the planner decides.")
    ] = None,
    length: Annotated[int, typer.Option(min=1, max=12, help="The most facts a paragraph.")] = 6,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The thesis planner's ordering model.")
    ] = None,
    core_only: Annotated[
        bool, typer.Option("--core-only", help="Let the model weight only the focus area's facts.")
    ] = False,
    every_area: Annotated[
        Path | None,
        typer.Option("--all", metavar="ZIP", help="Write a report on every area to this file."),
    ] = None,
) -> None:
    """Write a news report from a statistics table."""
    from core.io.outputs import write_signed_zip
    from core.news.brief import Brief
    from core.news.planners.plan import Planner
    from core.news.rendering.formats import ReportFormat, render
    from kinword.home import open_store
    from kinword.news import reports

    if form == "docx" and not every_area and sys.stdout.isatty():
        raise KinwordError("A Word document cannot be shown here. Add: > report.docx")
    if reference is not None:
        reference = "" if reference.casefold() == "none" else table.find_area(reference).code
    brief = Brief(
        focus=table.find_area(focus).code if focus else None,
        period=table.find_period(period) if period else None,
        reference=reference,
        themes=reports.find_themes(table, theme or []),
        paragraphs=paragraphs,
        length=length,
    )
    orderer = None
    if planner == "neural" and (model or core_only):
        say("--model and --core-only belong to --planner thesis, so that plans this report.")
        planner = "thesis"
    if planner == "thesis":
        from core.text.encoders import ORDERING_ENCODER
        from kinword.console import get_encoder
        from kinword.ordering.models import load_orderer, offer_named, orderer_names

        store = open_store()
        offer = offer_named(store, model or orderer_names(store)[0])
        get_encoder(ORDERING_ENCODER)
        orderer = load_orderer(store, offer.name)
    if planner == "neural":
        from kinword.news.fine_tuning import planner_in_use

        chosen: Planner = planner_in_use(open_store())
    else:
        chosen = reports.planner_named(planner, orderer, core_only=core_only)
    if every_area:
        versions = with_progress(reports.export_all(table, brief, chosen, ReportFormat(form)))
        write_signed_zip(every_area, versions.archive, kind="reports")
        say(f"Wrote {every_area}. {versions.summary} See headlines.csv in it.")
        return
    written = reports.plan_and_write(reports.outline_of(table, brief), chosen).report
    if not focus and len(table.areas) > 1:
        say(f"Reporting on {table.find_area(written.focus).name}. Choose an area with --focus.")
    sys.stdout.buffer.write(render(written, ReportFormat(form)))
