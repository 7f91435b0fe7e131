"""From a cube and the roles of its dimensions to a table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from core.errors import KinwordError, Problem
from core.io import limits
from core.tables.choices import ReadingChoices
from core.tables.cube import Categorical, Category, Cube, Dimension, Index
from core.tables.dates import flag_of_period, parse_periods
from core.tables.figures import SYMBOLS, CellValue, format_value, read_figures
from core.tables.flags import without_mark
from core.tables.forecasts import with_forecasts_found
from core.tables.labels.areas import WHOLE_COUNTRY, as_of, name_areas, union_of
from core.tables.labels.context import table_context
from core.tables.labels.measures import SeriesKey
from core.tables.labels.partners import with_partners
from core.tables.labels.titles import name_source, name_title, place_in_title
from core.tables.readers.headings import HeadingKind, kind_of
from core.tables.roles import Roles, kind, period_text
from core.tables.samples import Sample, samples, wholes_by_figures
from core.tables.shares import in_per_cent
from core.tables.table import Area, Measure, Observations, Series, Table, Unit
from core.tables.totals import with_areas_summed, with_sums
from core.tables.understanding import understand

MAX_SERIES = 250_000
_MAX_PROBLEMS = 50
_MAX_DECIMALS = 6
_PROVISIONAL = re.compile(r"(?:preliminary|provisional) (?:figures|data)", re.IGNORECASE)
_NOTHING = CellValue(float("nan"))
_Figures = Categorical[CellValue | None]


def assemble(cube: Cube, roles: Roles, choices: ReadingChoices) -> tuple[Table, list[Problem]]:
    figures = Categorical(read_figures(cube, choices.decimal), cube.cells.index)
    texts = roles.period.categories.map(period_text)
    parsed = parse_periods(texts.items, dates=choices.dates, place=cube.place)
    periods = Categorical.of(parsed).take(texts.index)
    places = roles.area.categories if roles.area else Categorical.repeat(Category(""), len(cube))
    flags = _flags(cube, figures, roles.period)
    values = np.array([(figure or _NOTHING).value for figure in figures.items])[figures.index]
    is_placed = periods.where(bool) & places.where(lambda c: c.code or not roles.area)
    found = _problems(cube, roles, figures, periods, is_placed)
    problems = list(islice(found, _MAX_PROBLEMS))
    if more := sum(1 for _ in found):
        problems.append(Problem(cube.place, f"{more:,} more cells or rows were not read.", ""))

    parts = [dimension for dimension in roles.series if not _is_own_currency(dimension, roles)]
    keys = Categorical.zip([dimension.categories for dimension in parts], len(cube))
    limits.refuse_over(MAX_SERIES, len(keys.items), what="series", place=cube.place)
    columns: list[Categorical] = [keys, periods.map(lambda period: period and period.frequency)]
    series_keys = Categorical.zip(columns, len(cube))
    is_present = is_placed & ~np.isnan(values)
    if not is_present.any():
        raise KinwordError(str(problems[0]) if problems else f"{cube.place} has no values.")
    is_kept = is_placed & (is_present | flags.where(bool))
    for column in (series_keys, places, periods):  # A flag alone does not bring in its labels.
        is_kept &= np.bincount(column.index, is_present)[column.index] > 0
    kept = np.flatnonzero(is_kept)

    periods, flags = periods.take(kept), flags.take(kept)
    periods_kept = _ordered(periods, sorted(filter(None, periods.items)))
    in_order = tuple(filter(None, periods_kept.items))
    areas = _areas(places.take(kept), roles.area, values[kept], in_order[-1].year)
    size = len(areas.items) * len(periods_kept.items)
    limits.refuse_over(limits.CELLS, size, what="pairs of area and period", place=cube.place)
    used_keys = series_keys.take(kept)
    sample = samples(used_keys.index, areas.index, periods_kept.index, values[kept])
    described = _described(used_keys, figures.take(kept), periods_kept.index, sample)
    named = replace(cube.about, title=choices.subject or cube.about.title)
    series, lead, doubts, terms = understand(
        cube.place, table_context(cube.place, named, parts), parts, described
    )
    letters = _ordered(flags, sorted({"", *flags.items}))
    observations = Observations(
        *(areas.index, periods_kept.index, used_keys.index, values[kept], letters.index),
        *(cube.row[kept], cube.column[kept]),
    )
    source = name_source(cube.about)
    table = Table(
        name_title(cube.place, cube.about, series),
        source,
        as_of(areas.items, in_order[-1].year, source),
        in_order,
        tuple(series),
        tuple(letters.items),
        observations,
        lead=lead,
        doubts=doubts,
        footnotes=cube.about.footnotes,
    )
    table = _sorted_once(table, cube.place)
    if terms:
        table = replace(table, observations=with_sums(table.observations, terms))
    if len(parts) < len(roles.series):
        table = replace(table, series=tuple(map(_in_own_currency, table.series)))
    if not roles.area and (name := place_in_title(cube.about.title or cube.about.subject)):
        table = replace(table, areas=(replace(table.areas[0], name=name),))
    if roles.area:
        heading = f"{roles.area.name} {roles.area.label}"
        table = with_partners(table, heading, names_places=any(map(kind_of, heading.split())))
    table = with_areas_summed(_with_sums_marked(in_per_cent(table, cube, choices.shares)))
    return with_forecasts_found(table, cube.about, cube.place), problems


def _flags(cube: Cube, figures: _Figures, period: Dimension) -> Categorical[str]:
    in_cells = figures.map(lambda figure: figure.flags if figure else "")
    in_periods = period.categories.map(lambda category: flag_of_period(category.text))
    if _PROVISIONAL.search(cube.about.title):
        in_cells = in_cells.map(lambda flags: flags + "p")
    marks = Categorical.zip([in_cells, cube.flags, in_periods], len(cube))
    return marks.map(lambda parts: "".join(dict.fromkeys("".join(map(_lowered, parts)))))


def _lowered(flags: str) -> str:
    return flags.lower() if len(flags) == 1 else flags.replace("|", "@")


def _problems(
    cube: Cube, roles: Roles, figures: _Figures, periods: Categorical, is_placed: NDArray[np.bool_]
) -> Iterator[Problem]:
    for cell in np.flatnonzero(is_placed & figures.where(lambda figure: figure is None)).tolist():
        cause = f"“{cube.cells[cell][:60]}” is not a number, so it counts as missing."
        yield Problem(cube.place_of(cell), cause, "Leave only the number in the cell.")
    lost = np.flatnonzero(~is_placed & figures.where(lambda f: f and not np.isnan(f.value)))
    for cell in lost[np.unique(cube.row[lost], return_index=True)[1]]:
        text = roles.period.categories[cell].text
        cause = f"“{text[:60]}” is not a period" if text else "The period is empty"
        remedy = "Write it as 2024, 2024-Q1 or 2024-05."
        if periods[cell]:
            cause, remedy = "The area is empty", "Name the area."
        yield Problem(cube.place_of(cell), f"{cause}, so its figures are left out.", remedy)


def _is_own_currency(dimension: Dimension, roles: Roles) -> bool:
    """Each area has one currency, and they differ: that is one series, not one for each."""
    return (
        roles.area is not None
        and kind(dimension) is HeadingKind.UNIT
        and dimension.size > 1
        and all(len(c.code) == 3 and c.code.isupper() for c in dimension.categories.items)
        and roles.area.categories.determines(dimension.categories)
    )


def _in_own_currency(series: Series) -> Series:
    if series.measure is not Measure.LEVEL:
        return series
    return replace(series, measure=Measure.NATIONAL_CURRENCY, unit=Unit("", series.unit.scale))


def _ordered(column: Categorical, items: Sequence) -> Categorical:
    numbers = {item: number for number, item in enumerate(items)}
    return Categorical(items, np.array([numbers[i] for i in column.items], np.int32)[column.index])


def _unmarked(label: str) -> str:
    """The number in `European Union (27)` is no footnote mark."""
    return label if label.endswith(")") and union_of(label) else without_mark(label)


def _areas(
    places: Categorical[Category], dimension: Dimension | None, values: NDArray, year: int
) -> Categorical[Area]:
    """An area is named without its footnote mark, which some of its rows may lack."""
    bare = {place: Category(*map(_unmarked, place)) for place in places.items}
    spellings = Counter(bare.values())
    wholes = _wholes(dimension, places, values) if dimension else []
    ordered = sorted(spellings, key=lambda place: place.code not in wholes[:1])
    areas = name_areas(ordered, kind(dimension) if dimension else None, set(wholes), year)
    areas |= {b: replace(areas[b], code=p.code) for p, b in bare.items() if spellings[b] == 1}
    named = places.map(lambda place: areas[bare[place]])
    return _ordered(named, list(dict.fromkeys(areas.values())))


def _wholes(dimension: Dimension, places: Categorical[Category], values: NDArray) -> list[str]:
    """The areas that cover others, by the file or by its figures. The widest comes first."""
    sizes = np.bincount(places.index, np.nan_to_num(values)).astype(np.float64)
    seen = wholes_by_figures([place.code for place in places.items], sizes)
    return list(filter(None, (dimension.total, *seen, *dimension.parents.values())))


def _described(
    keys: Categorical[tuple], figures: _Figures, periods: Index, sample: Sample
) -> list[SeriesKey]:
    def most(amounts: list[int]) -> list[int]:
        largest = np.zeros(len(keys.items), np.int32)
        np.maximum.at(largest, keys.index, np.array(amounts, np.int32)[figures.index])
        return largest.tolist()

    known = [figure or _NOTHING for figure in figures.items]
    decimals = most([min(figure.decimals, _MAX_DECIMALS) for figure in known])
    signs = {sign: most([figure.symbol == sign for figure in known]) for sign in SYMBOLS}
    symbols = ["".join(compress(signs, used)) for used in zip(*signs.values(), strict=True)]
    units = [found if len(found) < 2 else "national currency" for found in symbols]
    values = np.array([figure.value for figure in known])[figures.index]
    typical = np.bincount(keys.index, np.nan_to_num(np.abs(values))) / np.bincount(keys.index)
    low, high = np.full((2, len(keys.items)), np.nan)
    np.fmin.at(low, keys.index, values)
    np.fmax.at(high, keys.index, values)
    last = np.zeros(len(keys.items), np.int32)
    np.maximum.at(last, keys.index, np.where(np.isnan(values), 0, periods).astype(np.int32))
    columns = decimals, units, typical.tolist(), low.tolist(), high.tolist(), last.tolist(), sample
    return [SeriesKey(*key, *shown) for key, *shown in zip(keys.items, *columns, strict=True)]


def _sorted_once(table: Table, place: str) -> Table:
    """Sort the observations and drop exact repeats. Two values for one key are refused."""
    cells = table.observations
    keys = cells.series.astype(np.int64) * len(table.areas) + cells.area
    keys = keys * len(table.periods) + cells.period
    if (np.diff(keys) > 0).all():
        return table
    order = np.argsort(keys, kind="stable")
    same = np.diff(keys[order]) == 0
    is_repeated = np.append(same, False) | np.insert(same, 0, False)
    order = order[~(np.isnan(cells.value[order]) & is_repeated)]
    repeats = np.flatnonzero(np.diff(keys[order]) == 0)
    for at in repeats[cells.value[order[repeats]] != cells.value[order[repeats + 1]]][:1]:
        first, second = (table.observation(order[position]) for position in (at, at + 1))
        what = ", ".join(filter(None, (first.area.code, str(first.period), first.series.id)))
        values = [f"{format_value(o.value)} {o.place and f'({o.place})'}" for o in (first, second)]
        raise KinwordError(
            f"{place} has two values for {what}: {' and '.join(map(str.strip, values))}. "
            "Remove the duplicate, or add a column that tells them apart."
        )
    return replace(table, observations=cells.take(np.delete(order, repeats + 1)))


def _with_sums_marked(table: Table) -> Table:
    """Set `is_sum` on a level whose aggregate is mostly over twice any area, or near their sum."""
    is_aggregate = np.array([area.is_aggregate for area in table.areas])
    if is_aggregate.all() or not is_aggregate.any():
        return table

    cells, is_whole = table.observations, table.areas[0].name in ("all areas", WHOLE_COUNTRY)
    with_aggregate = {table.series[n].id for n in np.unique(cells.series[is_aggregate[cells.area]])}

    def is_sum(series: Series) -> bool:
        if series.measure is not Measure.LEVEL or series.id not in with_aggregate:
            return series.is_sum
        values = np.abs(table.grid(series).values)
        whole, parts = np.fmax.reduce(values[is_aggregate]), values[~is_aggregate]
        largest, total = np.fmax.reduce(parts), np.nansum(parts, axis=0)
        exceeds = (whole > 2 * largest) | ((total > largest) & (whole > 0.98 * total))
        compared = np.isfinite(whole + largest).sum()
        is_mean = 2 * (whole < largest).sum() > compared and not series.is_change
        return 2 * exceeds.sum() > compared or (series.is_sum and not (is_mean and is_whole))

    return replace(table, series=tuple(replace(s, is_sum=bool(is_sum(s))) for s in table.series))
