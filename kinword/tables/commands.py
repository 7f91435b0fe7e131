"""Reading a statistics table, and the options that answer what the import preview would ask."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.errors import KinwordError
from core.tables.choices import DateOrder, DecimalMark, Question, ReadingChoices, ShareScale
from kinword.console import print_table, say, say_problems

if TYPE_CHECKING:
    from core.tables.table import Table

app = typer.Typer()


def _option(kind: Any, help_text: str, metavar: str | None = None) -> Any:
    return Annotated[kind | None, typer.Option(help=help_text, metavar=metavar)]


_FILE = Annotated[Path, typer.Argument(help="CSV, TSV, XLSX, SDMX-CSV, JSON-stat or PX.")]
_OPTIONS = {
    "period": _option(str, "The period of a table that names none.", "PERIOD"),
    "decimal": _option(DecimalMark, "The decimal mark, where 1,234 has two readings."),
    "dates": _option(DateOrder, "The order in dates such as 03/04/2024."),
    "shares": _option(ShareScale, "Whether a share of 0.09 is 0.09 or 9 per cent."),
    "encoding": _option(str, "Of a file that is not Unicode, such as windows-1250.", "NAME"),
    "sheet": _option(str, "One sheet of a workbook, or one file of a zip.", "NAME"),
    "header_row": _option(int, "The number of the row that holds the headings.", "N"),
    "area_column": _option(str, "The column that holds the areas, or 'none'.", "NAME"),
    "period_column": _option(str, "The column that holds the periods.", "NAME"),
    "value_column": _option(list[str], "A column of values. Repeat it for several.", "NAME"),
    "subject": _option(str, "What the figures measure, such as 'the average rent'.", "TEXT"),
    "unit": _option(str, "Their unit, such as '%', 'million euros' or 'index'.", "TEXT"),
    "source": _option(str, "Whom to credit.", "TEXT"),
}


def reads_table(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE and the reading options in place of its `table` parameter.

    An option that the command has itself, such as `period`, goes to both it and the reader.
    """
    own = {n: p for n, p in inspect.signature(command).parameters.items() if n != "table"}
    keyword = inspect.Parameter.KEYWORD_ONLY

    @wraps(command)
    def reading_first(file: Path, **arguments: Any) -> None:
        table = _read(file, {name: arguments[name] for name in _OPTIONS if arguments[name]})
        command(table=table, **{name: arguments[name] for name in own})

    parameters = [
        inspect.Parameter("file", keyword, annotation=_FILE),
        *(parameter.replace(kind=keyword) for parameter in own.values()),
        *(
            inspect.Parameter(name, keyword, annotation=option, default=None)
            for name, option in _OPTIONS.items()
            if name not in own
        ),
    ]
    vars(reading_first)["__signature__"] = inspect.Signature(parameters)
    reading_first.__annotations__ = {each.name: each.annotation for each in parameters}
    return reading_first


def _read(path: Path, options: dict[str, Any]) -> "Table":
    from core.io.files import File
    from core.tables.cube import DimensionRole
    from core.tables.reading import read_table

    choices = ReadingChoices(value_columns=tuple(options.pop("value_column", ())), **options)
    try:
        reading = read_table(File.read(path), choices)
    except Question as question:
        option = "--" + question.choice.replace("_", "-")
        answers = [f'{option} "{a}"' if " " in a else f"{option} {a}" for a in question.answers]
        raise KinwordError(f"{question} Answer with {' or '.join(answers) or option}.") from None
    say_problems(reading.problems)
    if unused := [part.name for part in reading.understood if part.role is DimensionRole.IGNORED]:
        say(f"Columns not used: {', '.join(unused)}.")
    return reading.table


@app.command("table")
@reads_table
def print_statistics(
    table: "Table",
    series: Annotated[
        bool, typer.Option("--series", help="Print how each series was understood instead.")
    ] = False,
) -> None:
    """Print a statistics table as it was read."""
    from core.tables import listing

    if series:
        print_table(listing.SERIES_HEADER, listing.series_rows(table))
    else:
        print_table(listing.OBSERVATION_HEADER, listing.observation_rows(table))
