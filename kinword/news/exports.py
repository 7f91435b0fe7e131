"""A report for every area of a table, in one zip."""

from dataclasses import replace

from core.errors import KinwordError
from core.news.brief import Brief
from core.news.planners.plan import Planner
from core.news.rendering.bundles import Bundle
from core.news.rendering.formats import Format
from core.progress import Progress, Steps
from core.tables.table import Table
from kinword.news.reports import carry_out, outline_of


def export_all(table: Table, brief: Brief, planner: Planner, form: Format) -> Steps[bytes]:
    """Pinned and dropped facts apply only to the report on the brief's own focus."""
    general = replace(brief, pinned=frozenset(), dropped=frozenset())
    bundle, left_out = Bundle(form), []
    for number, area in enumerate(table.areas):
        yield Progress(number / len(table.areas), f"Writing about {area.name or table.title}")
        own = brief if area.code == brief.focus else replace(general, focus=area.code)
        try:
            bundle.add(carry_out(outline_of(table, own), planner).report)
        except KinwordError as error:
            left_out.append(str(error))
    if len(left_out) == len(table.areas):
        raise KinwordError(left_out[0])
    return bundle.closed(left_out=left_out)
