"""Which dimension of a cube holds the periods, which the areas, and which tell series apart."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from core.errors import KinwordError
from core.io.sheets import heading_key
from core.tables.choices import NO_AREA, Question, ReadingChoices
from core.tables.cube import Categorical, Category, Cube, Dimension, DimensionRole
from core.tables.dates import from_serial_numbers, is_span, parse_period, split_period
from core.tables.labels.areas import are_places, country_of, matches
from core.tables.labels.phrases import is_name
from core.tables.periods import Frequency
from core.tables.readers.headings import TIME_KINDS, HeadingKind, kind_of, stem

_PART_MARKS = {HeadingKind.QUARTER: "Q", HeadingKind.MONTH: "M", HeadingKind.WEEK: "W"}
_AREA_KINDS = (HeadingKind.COUNTRY, HeadingKind.PLACE, HeadingKind.DISTRICT)
_SIDE_KINDS = (None, *_AREA_KINDS, HeadingKind.IDENTIFIER, *TIME_KINDS)
_NAME_HEADINGS = {"name", "navn", "namn", "nimi"}
_A_TIME = re.compile(r"(?:^|[\W_])(?:year|period)s?$", re.IGNORECASE)
_SAMPLE = 60


@dataclass(frozen=True, slots=True)
class Roles:
    period: Dimension
    area: Dimension | None
    series: list[Dimension]
    ignored: list[Dimension]


def assign_roles(cube: Cube, choices: ReadingChoices) -> Roles:
    dimensions = _with_labels_joined([_with_dates(d, choices) for d in cube.dimensions], choices)
    period, dimensions = _period(cube, dimensions, choices)
    area = _area(cube.place, dimensions, choices.area_column)
    others = [dimension for dimension in dimensions if dimension is not area]
    owners = [period, *([area] if area else [])]
    ignored = [other for other in others if _only_describes(other, owners, others)]
    series = [_without_idle_code(other) for other in others if other not in ignored]
    return Roles(period, area, series, ignored)


def _without_idle_code(dimension: Dimension) -> Dimension:
    """A lone "2 Exports" names the series, but stored tables and recipes have no 2 in its id."""
    is_number = dimension.categories.items[0].code.isdigit() and not kind(dimension)
    is_idle = dimension.size == 1 and (is_number or kind(dimension) is HeadingKind.NOTE)
    if not is_idle or dimension.role or dimension.is_header:
        return dimension
    return replace(dimension, categories=dimension.categories.map(lambda c: c._replace(code="")))


def period_text(category: Category) -> str:
    """A label such as `1971 July` may say more than its code."""
    return category.label if parse_period(category.label) else category.code


def kind(dimension: Dimension) -> HeadingKind | None:
    found = kind_of(dimension.name, dimension.label)
    return kind_of(dimension.label, dimension.name) if found is HeadingKind.IDENTIFIER else found


def _with_dates(dimension: Dimension, choices: ReadingChoices) -> Dimension:
    is_chosen = heading_key(dimension.name) == heading_key(choices.period_column)
    if not (is_chosen or _is_named_time(dimension)):
        return dimension
    items = dimension.categories.items
    dates = from_serial_numbers([category.code for category in items]) or _among_words(items)
    categories = dimension.categories.map(lambda c: c._replace(code=dates.get(c.code, c.code)))
    return replace(dimension, categories=categories)


def _is_named_time(dimension: Dimension) -> bool:
    return dimension.role is DimensionRole.PERIOD or kind(dimension) in TIME_KINDS


def _among_words(categories: Sequence[Category]) -> dict[str, str]:
    """The periods by code, if most have the same words beside it, as in "Census 2011"."""
    if any(parse_period(period_text(category)) for category in categories[:_SAMPLE]):
        return {}
    parts = {c.code: found for c in categories if (found := split_period(c.text))}
    words = {label for label, _ in parts.values()}
    is_plain = (
        2 * len(parts) > len(categories) and len(words) == 1 and not re.search(r"\d", min(words))
    )
    return {code: period for code, (_, period) in parts.items()} if is_plain else {}


def _with_labels_joined(dimensions: list[Dimension], choices: ReadingChoices) -> list[Dimension]:
    """A column of codes and the column of their labels are one dimension."""
    chosen = {heading_key(choices.area_column), heading_key(choices.period_column)}
    for first, second in combinations(dimensions[:30], 2):
        if _are_code_and_label(first, second):
            kept, other = (second, first) if heading_key(second.name) in chosen else (first, second)
            pairs = Categorical.zip([kept.categories, other.categories], len(kept.categories.index))
            is_idle = heading_key(other.name).endswith("code") and _is_in_words(kept, other)
            categories = pairs.map(lambda pair: Category(pair[0].code, pair[1].code))
            categories = kept.categories if is_idle else categories
            joined = Dimension(kept.name, categories, other.name)
            rest = [joined if d is first else d for d in dimensions if d is not second]
            return _with_labels_joined(rest, choices)
    return dimensions


def _are_code_and_label(first: Dimension, second: Dimension) -> bool:
    if any(d.role or d.label or kind(d) in TIME_KINDS for d in (first, second)):
        return False
    is_pair = stem(first.name) == stem(second.name) or (
        first.size > 1
        and _is_coded(first) != _is_coded(second)
        and {kind(first), kind(second)} - {None, HeadingKind.IDENTIFIER}
        <= {kind(first) or kind(second)}
        and not any(map(_holds_periods, (first, second)))
    )
    # Two towns may have one name, but not one code.
    is_code = bool(re.search(r"(?i)(code|kode?|koodi|nummer|numero|nr|ref.area)$", first.name))
    has_namesakes = (
        is_code and kind(second) in _AREA_KINDS and first.size / 2 < second.size <= first.size
    )
    is_even = is_pair and first.size == second.size
    return (is_even or has_namesakes) and first.categories.determines(second.categories)


def _is_in_words(*dimensions: Dimension) -> bool:
    """Beside the names, a column that calls its own words codes adds nothing."""
    return not any(c.is_coded for dimension in dimensions for c in dimension.categories.items)


def _is_coded(dimension: Dimension) -> bool:
    return all(category.is_coded for category in dimension.categories.items)


def _holds_periods(dimension: Dimension) -> bool:
    items = dimension.categories.items
    sample = [item for item in items[:: max(1, len(items) // _SAMPLE)] if item.code]
    if _A_TIME.search(dimension.name):
        sample = [item for item in sample if not is_span(item.text)]
    found = sum(parse_period(period_text(category)) is not None for category in sample)
    return found > 0 and found >= len(sample) * (0.5 if _is_named_time(dimension) else 0.75)


def _named(place: str, dimensions: Sequence[Dimension], name: str) -> Dimension:
    for dimension in dimensions:
        if heading_key(name) in (heading_key(dimension.name), heading_key(dimension.label)):
            return dimension
    names = ", ".join(dimension.name for dimension in dimensions) or "none"
    raise KinwordError(f"{place} has no column of labels named {name}. It has {names}.")


def _period(
    cube: Cube, dimensions: list[Dimension], choices: ReadingChoices
) -> tuple[Dimension, list[Dimension]]:
    """The periods, and the other dimensions."""
    if choices.period_column:
        candidates = [_named(cube.place, dimensions, choices.period_column)]
    else:
        possible = [d for d in dimensions if kind(d) in (None, *TIME_KINDS) or d.role]
        dated = [dimension for dimension in possible if _holds_periods(dimension)]
        candidates = (
            [dimension for dimension in dated if dimension.role is DimensionRole.PERIOD]
            or [dimension for dimension in dated if kind(dimension) in TIME_KINDS]
            or dated
        )
    if not candidates:
        others = [dimension for dimension in dimensions if not _is_named_time(dimension)]
        return _single_period(cube, dimensions, choices.period), others
    period = _finest(cube.place, candidates, "period_column", "the periods")
    others = [dimension for dimension in dimensions if dimension is not period]
    for join in (_with_part_of_year, _with_day):
        for part in others:
            if whole := join(period, part):
                period, others = whole, [other for other in others if other is not part]
                break
    return period, others


def _with_part_of_year(years: Dimension, parts: Dimension) -> Dimension | None:
    """Years and their months, quarters or weeks are often in columns of their own."""
    mark = _PART_MARKS.get(kind(parts) or HeadingKind.NOTE, "")

    def spelled(year: str, part: str) -> str:
        return f"{year} {mark}{part}" if re.fullmatch(r"\d+|I+V?", part) else f"{year} {part}"

    texts = [part.text for part in parts.categories.items[:_SAMPLE]]
    texts = [text for text in texts if not matches("total", text)]
    if not any(texts) or (not mark and any(map(str.isdigit, texts))):
        return None
    if sum(bool(parse_period(spelled("2020", text))) for text in texts) < 0.75 * len(texts):
        return None
    if not re.fullmatch(r"\d{4}\*?", period_text(years.categories.items[0])):
        return None
    return _spelled_together(years, parts, spelled)


def _with_day(months: Dimension, days: Dimension) -> Dimension | None:
    def spelled(month: str, day: str) -> str:
        return f"{parse_period(month) or month}-{day}"

    first = parse_period(period_text(months.categories.items[0]))
    is_day = kind(days) is HeadingKind.DAY and days.categories.items[0].text.isdigit()
    is_month = first is not None and first.frequency is Frequency.MONTH
    return _spelled_together(months, days, spelled) if is_day and is_month else None


def _spelled_together(
    wholes: Dimension, parts: Dimension, spelled: Callable[[str, str], str]
) -> Dimension:
    pairs = Categorical.zip([wholes.categories, parts.categories], len(wholes.categories.index))
    texts = pairs.map(lambda pair: spelled(period_text(pair[0]), pair[1].text).strip())
    return replace(wholes, categories=texts.map(Category))


def _single_period(cube: Cube, dimensions: list[Dimension], chosen: str) -> Dimension:
    lack = "has no column or headings with periods"
    for dimension in filter(_is_named_time, dimensions):
        example = dimension.categories.items[0].text
        lack = f"has “{example}” under {dimension.name}, which is not one period with its year"
        if dimension.size > 1:
            raise KinwordError(
                f"{cube.place} {lack}. Write periods as 2024, 2024-Q1, 2024-05 or 2024-05-31."
            )
    in_title = re.search(r"(?:,| in) ((?:\w+ )?\d{4}(?:-?[MQ]?\d\d?)?)$", cube.about.title)
    text = chosen or (in_title[1] if in_title else "")
    if not parse_period(text):
        raise Question(
            f"{cube.place} {lack}. Which period does it cover, "
            "written as 2024, 2024-Q1 or 2024-05?",
            choice="period",
            answers={},
        )
    return Dimension("", Categorical.repeat(Category(text), len(cube)))


def _area(place: str, dimensions: list[Dimension], chosen: str) -> Dimension | None:
    if chosen:
        return None if chosen.casefold() == NO_AREA else _named(place, dimensions, chosen)
    candidates = (
        [dimension for dimension in dimensions if dimension.role is DimensionRole.AREA]
        or [d for d in dimensions if kind(d) in _AREA_KINDS]
        or [d for d in dimensions if kind(d) in _SIDE_KINDS and are_places(d.categories.items)]
        or [d for d in dimensions if _divides_a_country(d)]
    )
    # Beside a column of names, "Geography" or "Region" says what each is or where it lies.
    candidates += [
        named
        for named in dimensions
        if _NAME_HEADINGS & {heading_key(named.name), heading_key(named.label)}
        and not named.role
        and all(
            named.size > c.size and named.categories.determines(c.categories) for c in candidates
        )
    ]
    return _finest(place, candidates, "area_column", "the areas") if candidates else None


def _divides_a_country(dimension: Dimension) -> bool:
    """Under a heading such as "Administrative counties", or over many columns, one is the whole.

    It comes first, or else the rest are names too: "Turkey" may be among kinds of meat.
    """
    texts = [category.text for category in dimension.categories.items[:_SAMPLE]]
    words = (dimension.label or dimension.name).split()
    nouns = (re.sub(r"s$", "", re.sub(r"ies$", "y", word)) for word in words[-1:])
    are_regions = kind_of(*nouns) in _AREA_KINDS or (dimension.is_header and dimension.size > 4)
    if dimension.role or not are_regions:
        return False
    wholes = [matches("whole_country", t) or (len(t) > 3 and country_of(t)) for t in texts]
    names = (is_name(text) and not re.search(r"\b[a-z]{4}", text) for text in texts)
    return bool(wholes[0]) or (any(wholes) and 2 * sum(names) > len(texts))


def _finest(place: str, candidates: list[Dimension], choice: str, what: str) -> Dimension:
    """The candidate that determines all others, as a country its continent. Else ask the user."""
    finest = max(candidates, key=lambda dimension: dimension.size)
    if all(finest.categories.determines(other.categories) for other in candidates):
        return finest
    examples = {d.name: ", ".join(c.text for c in d.categories.items[:3]) for d in candidates}
    raise Question(
        f"Which column of {place} holds {what}: {' or '.join(examples)}?",
        choice=choice,
        answers=examples,
    )


def _only_describes(dimension: Dimension, owners: list[Dimension], others: list[Dimension]) -> bool:
    """Whether it is an attribute of the row, period or area (a continent), and not a key."""
    if _is_remark(dimension) or not any(c.code for c in dimension.categories.items):
        return dimension.size == 1 or _is_redundant(dimension, owners + others)
    if _is_series_key(dimension, owners[1:], others):
        return True
    if dimension.role or kind(dimension) not in _SIDE_KINDS or dimension.is_header:
        return False
    if dimension.size == 1:
        return dimension.categories.items[0].text.isdigit() or kind(dimension) is not None
    if any(kind_of(word) not in _SIDE_KINDS for word in re.findall(r"[^\W_]+", dimension.name)):
        return False
    is_number = all(category.code.isdigit() for category in dimension.categories.items)
    is_owned = any(owner.categories.determines(dimension.categories) for owner in owners)
    return is_owned or (is_number and _is_redundant(dimension, owners + others))


def _is_series_key(dimension: Dimension, areas: list[Dimension], others: list[Dimension]) -> bool:
    """A code such as `HND.GDP.A` that only repeats the area and the other columns."""
    has_area = any(a.size > 1 and dimension.categories.determines(a.categories) for a in areas)
    is_key = has_area and _is_coded(dimension) and dimension.size > areas[0].size
    return is_key and _is_redundant(dimension, areas + others)


def _is_remark(dimension: Dimension) -> bool:
    """A column such as `note_indicator` is one. A classification labelled "source" is none."""
    if dimension.label.lower().startswith("source") and not kind_of(dimension.name):
        return False
    is_note = re.match(r"(?i)(?:foot)?notes?[\W_]", dimension.name) is not None
    return is_note or kind(dimension) in (HeadingKind.NOTE, HeadingKind.FLAG)


def _is_redundant(dimension: Dimension, dimensions: list[Dimension]) -> bool:
    keys = [other.categories for other in dimensions if other is not dimension]
    return Categorical.zip(keys, len(keys[0].index)).determines(dimension.categories)
