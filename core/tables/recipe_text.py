"""A recipe as a small TOML file, with the choices for reading the table under `[reading]`."""

import tomllib
from dataclasses import asdict, fields
from typing import Any, Literal, TypedDict

import msgspec
import tomli_w

from core.errors import KinwordError
from core.io.files import File
from core.tables.choices import DateOrder, DecimalMark, ReadingChoices, ShareScale
from core.tables.recipe import Recipe
from core.tables.table import Doubt, Measure

_HEADING = "# A Kinword recipe. Use it with: kinword report TABLE --recipe THIS_FILE\n"
_CLOSED_CHOICES = {"decimal": DecimalMark, "dates": DateOrder, "shares": ShareScale}


class _SeriesChanges(TypedDict, total=False):
    subject: str
    theme: str
    measure: Measure
    unit: str
    scale: Literal[1, 1000, 1_000_000, 1_000_000_000, 1_000_000_000_000]
    is_plural: bool
    is_total: bool
    is_variant: bool


class _AreaChanges(TypedDict, total=False):
    name: str
    is_aggregate: bool


def recipe_text(recipe: Recipe, choices: ReadingChoices, doubts: tuple[Doubt, ...] = ()) -> str:
    """Each open question is a comment, above a line that would give the proposed answer."""
    given = {key: value for key, value in asdict(recipe).items() if value}
    if reading := {k: v for k, v in asdict(choices).items() if v and k != "period"}:
        given["reading"] = reading
    questions = (
        f"\n# {' '.join(doubt.question.split())}\n# {tomli_w.dumps({doubt.key: doubt.proposed})}"
        for doubt in doubts
    )
    return f"{_HEADING}{''.join(questions)}\n{tomli_w.dumps(given)}"


def read_recipe(file: File) -> tuple[Recipe, ReadingChoices]:
    try:
        lines = tomllib.loads(file.text())
        reading = lines.pop("reading", {})
        # A year or an expected value needs no quotation marks.
        lines = {k: str(v) if type(v) in (int, float) else v for k, v in lines.items()}
        recipe, choices = _checked(lines, Recipe), _checked(reading, ReadingChoices)
        for changes in recipe.series.values():
            _checked(changes, _SeriesChanges)
        for changes in recipe.areas.values():
            _checked(changes, _AreaChanges)
        for name in _CLOSED_CHOICES.keys() & reading.keys():
            msgspec.convert(reading[name], _CLOSED_CHOICES[name])
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise KinwordError(
            f'{file.name} is not a recipe: {error}. Write lines such as subject = "the rent".'
        ) from None
    return recipe, choices


def _checked(lines: Any, kind: Any) -> Any:
    """A misspelt key is refused, so that no answer is passed over in silence."""
    converted = msgspec.convert(lines, kind)
    known = kind.__annotations__ if isinstance(converted, dict) else [f.name for f in fields(kind)]
    if unknown := [key for key in lines if key not in known]:
        raise msgspec.ValidationError(f"“{unknown[0]}” is none of {', '.join(known)}")
    return converted
