"""Reading a statistics table, and the options that answer what the import preview would ask."""

import inspect
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.errors import KinwordError
from core.tables.choices import DateOrder, DecimalMark, Question, ReadingChoices, ShareScale
from kinword.console import print_table, say, say_problems

if TYPE_CHECKING:
    from core.tables.recipe import Recipe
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


_ANSWERS = {
    "lead": _option(str, "The series that leads, as `kinword table --series` prints it.", "SERIES"),
    "country": _option(str, "The country of a table that names none.", "NAME"),
    "last_actual": _option(str, "The last period that is no forecast.", "PERIOD"),
    "compare_with": _option(list[str], "An area to compare with. Repeat it for several.", "AREA"),
    "baseline": _option(str, "An earlier period to compare with.", "PERIOD"),
    "expected": _option(str, "The value that was expected of the lead.", "NUMBER"),
}
_RECIPE_OPTIONS = {
    "accept": Annotated[bool, typer.Option("--accept", help="Take each proposed answer.")],
    "recipe": _option(Path, "A file of answers. Options overrule it.", "FILE"),
    "save_recipe": _option(Path, "Write the answers and open questions to this file.", "FILE"),
}
_ALL_OPTIONS = _OPTIONS | _ANSWERS | _RECIPE_OPTIONS


def reads_table(command: Callable[..., None], *, asks: bool = True) -> Callable[..., None]:
    """Give a command FILE, the reading options and the recipe in place of its `table` parameter.

    An option that the command has itself, such as `period`, goes to both it and the reader.
    With `asks`, a table's open questions end the command before it starts.
    """
    own = {n: p for n, p in inspect.signature(command).parameters.items() if n != "table"}
    keyword = inspect.Parameter.KEYWORD_ONLY

    @wraps(command)
    def reading_first(file: Path, **arguments: Any) -> None:
        table = _answered(file, {name: arguments[name] for name in _ALL_OPTIONS if arguments[name]})
        if asks and table.doubts:
            raise KinwordError(_questions(file, table))
        command(table=table, **{name: arguments[name] for name in own})

    parameters = [
        inspect.Parameter("file", keyword, annotation=_FILE),
        *(parameter.replace(kind=keyword) for parameter in own.values()),
        *(
            inspect.Parameter(name, keyword, annotation=option, default=None)
            for name, option in _ALL_OPTIONS.items()
            if name not in own
        ),
    ]
    vars(reading_first)["__signature__"] = inspect.Signature(parameters)
    reading_first.__annotations__ = {each.name: each.annotation for each in parameters}
    return reading_first


def _answered(path: Path, options: dict[str, Any]) -> "Table":
    from core.io.files import File
    from core.tables.recipe import Recipe, proposed_answers
    from core.tables.recipe_text import read_recipe

    recipe, choices = Recipe(), ReadingChoices()
    if "recipe" in options:
        recipe, choices = read_recipe(File.read(options["recipe"]))
    # Once a lead is chosen, a subject or unit is its own, and says nothing of the other series.
    of_lead = ("subject", "unit") if "lead" in options or recipe.lead else ()
    answers = {name: options.pop(name) for name in (*_ANSWERS, *of_lead) if name in options}
    given = {name: options[name] for name in _OPTIONS if name in options}
    if columns := given.pop("value_column", None):
        given["value_columns"] = tuple(columns)
    choices = replace(choices, **given)
    read = _read(path, choices)
    recipe = recipe.then(Recipe(**answers).given_for(read))
    table = recipe.applied_to(read)
    for area in recipe.compare_with or ():
        table.find_area(area)
    for _ in range(2 * ("accept" in options)):  # Another lead may bring questions of its own.
        for doubt in (doubt for doubt in table.doubts if doubt.proposed):
            say(f"{doubt.question} Taking {_as_option(doubt.key, doubt.proposed)}.")
        recipe = recipe.then(proposed_answers(table))
        table = proposed_answers(table).applied_to(table)
    if "save_recipe" in options:
        _save(options["save_recipe"], recipe, choices, table)
    return table


def _save(path: Path, recipe: "Recipe", choices: ReadingChoices, table: "Table") -> None:
    from core.io.files import File
    from core.io.outputs import OutputKind
    from core.tables.recipe_text import read_recipe, recipe_text

    kind = OutputKind("a recipe", lambda earlier: bool(read_recipe(File.read(earlier))))
    with kind.writing(path) as draft:
        draft.write_text(recipe_text(recipe, choices, table.doubts), "utf-8")
    say(f"Wrote {path}.")


def _questions(path: Path, table: "Table") -> str:
    lines = [f"Kinword must know more before it writes about {path.name}."]
    for doubt in table.doubts:
        hint = "Proposed:" if doubt.proposed else "Kinword cannot guess. Give"
        lines += ["", doubt.question, f"  {hint} {_as_option(doubt.key, doubt.proposed or '...')}"]
        lines += [f"  {_as_option(doubt.key, answer)}  ({what})" for answer, what in doubt.options]
    ending = "Answer with these options, or add --accept. --save-recipe FILE keeps the answers."
    if not any(doubt.proposed for doubt in table.doubts):
        ending = ending.replace(", or add --accept", "")
    return "\n".join([*lines, "", ending])


def _as_option(key: str, answer: str) -> str:
    return f"--{key.replace('_', '-')} {shlex.quote(answer)}"


def _read(path: Path, choices: ReadingChoices) -> "Table":
    from core.io.files import File
    from core.tables.cube import DimensionRole
    from core.tables.reading import read_table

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
@partial(reads_table, asks=False)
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
