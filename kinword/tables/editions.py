"""Keeping statistics tables in the store: saving, refreshing, correcting and loading them."""

from dataclasses import asdict, dataclass, replace
from importlib.resources import files
from pathlib import Path

from core.io.files import File
from core.progress import Progress, Steps
from core.tables.choices import ReadingChoices
from core.tables.labels.english import content_words
from core.tables.labels.series import NAMING
from core.tables.parquet import from_parquet, to_parquet
from core.tables.reading import read_table
from core.tables.recipe import Recipe
from core.tables.recipe_text import read_recipe, recipe_text
from core.tables.table import Series, Table
from db import tables
from db.cache import cached
from db.store import Store
from db.tables import ImportSettings, StoredTable, TableOrigin, VersionContent
from db.tables import versions as versions
from kinword.catalogue import DataSet

_GAPMINDER = ReadingChoices(value_columns=("lifeExp", "pop", "gdpPercap"), source="Gapminder")
_GAPMINDER_NAMES = Recipe(
    title="Life expectancy, population and GDP, 1952-2007",
    lead="lifeExp",
    series={"gdpPercap": {"unit": "inflation-adjusted dollars"}, "pop": {"unit": "people"}},
)
_NO_CHOICES, _NO_RECIPE = ReadingChoices(), Recipe()


@dataclass(frozen=True, slots=True)
class TableEdition:
    """One release of a table: its file, its origin, and the user's choices and recipe."""

    file: File
    origin: TableOrigin = TableOrigin.UPLOAD
    address: str = ""
    choices: ReadingChoices = _NO_CHOICES
    recipe: Recipe = _NO_RECIPE


def list_tables(store: Store) -> list[StoredTable]:
    """Last changed first, and removed ones last. A new store gets Gapminder's, from Plotly."""
    if stored := tables.tables(store):
        return stored
    data = files("plotly").joinpath("package_data/datasets/gapminder.csv.gz").read_bytes()
    file = File("gapminder.csv.gz", data)
    read = read_table(file, _GAPMINDER).table
    settings = _settings(
        TableEdition(file, TableOrigin.EXAMPLE, "", _GAPMINDER, _GAPMINDER_NAMES), read
    )
    table = _GAPMINDER_NAMES.applied_to(read)
    tables.add_version(store, None, settings, _content(table, file.name), only_first=True)
    return tables.tables(store)


@cached(keep=4, revision=lambda store, version_id: tables.version(store, version_id).digest)
def load_version(store: Store, version_id: int) -> Table:
    """While a version is among the last few in use, this returns one and the same object."""
    return from_parquet(tables.parquet(store, version_id))


def save(
    store: Store, edition: TableEdition, table: Table, *, into: int | None = None
) -> StoredTable:
    """Keep the table read from the edition: as a new table, or as the next version of one."""
    content = _content(edition.recipe.applied_to(table), edition.file.name)
    return tables.table(store, tables.add_version(store, into, _settings(edition, table), content))


def next_edition(stored: StoredTable, file: File) -> TableEdition:
    """A newer file for the table, to be read and named as the last one was."""
    settings = stored.settings
    saved = ReadingChoices(**settings.choices)
    # The period of a table that names none is what a new edition changes.
    choices = replace(saved, value_columns=tuple(saved.value_columns), period="")
    origin = TableOrigin.UPLOAD if settings.origin is TableOrigin.EXAMPLE else settings.origin
    recipe = replace(Recipe(**settings.corrections), title=stored.title)
    return TableEdition(file, origin, settings.address, choices, recipe)


def mismatch(store: Store, stored: StoredTable, read: Table) -> str:
    """Why a table, as read from its file, seems to be no edition of the stored one. Or nothing."""
    earlier, settings = load_version(store, stored.version_id), stored.settings
    olds, recipe = {s.id: s for s in earlier.series}, Recipe(**settings.corrections)
    named = recipe.applied_to(read).series
    shared = [(olds[s.id], s, n) for s, n in zip(read.series, named, strict=True) if s.id in olds]
    if not shared:
        return "It has none of the table's series."
    for old, raw, new in shared:
        known = settings.subjects.get(old.id) if settings.subjects.get("") == NAMING else None
        if (raw.subject != known) if known else not _may_be_same(earlier, old, read, new):
            return f"It measures {raw.subject}, where the table has {old.subject}."
        is_same_unit = (new.unit, new.measure) == (old.unit, old.measure)
        if not (is_same_unit if known else new.unit.scale == old.unit.scale):
            return f"It gives {old.subject} in another unit or scale."
    if {area.code for area in read.areas}.isdisjoint(area.code for area in earlier.areas):
        return "It has none of the table's areas."
    return ""


def _may_be_same(earlier: Table, old: Series, read: Table, new: Series) -> bool:
    """Kinword 0.1.0 worded subjects and units in another way, so its words need only overlap."""
    words = content_words(f"{earlier.title} {old.subject}")
    return not words.isdisjoint(content_words(f"{read.title} {new.subject}"))


def correct(store: Store, table_id: int, recipe: Recipe) -> StoredTable:
    """Make a version with these answers, names and units. Later refreshes keep them."""
    stored = tables.kept_table(store, table_id)
    table = recipe.applied_to(load_version(store, stored.version_id))
    merged = Recipe(**stored.settings.corrections).then(recipe)
    settings = replace(stored.settings, corrections=asdict(merged))
    tables.add_version(store, table_id, settings, _content(table, "Recipe changed"))
    return tables.table(store, table_id)


def recipe_file(store: Store, stored: StoredTable) -> str:
    """The table's recipe, as `kinword report --recipe` reads it."""
    recipe, choices = (
        Recipe(**stored.settings.corrections),
        ReadingChoices(**stored.settings.choices),
    )
    return recipe_text(recipe, choices, load_version(store, stored.version_id).doubts)


def recipe_in(file: File, stored: StoredTable) -> tuple[Recipe, list[str]]:
    """A recipe file's answers, and its choices that would need the table's file to be read anew."""
    recipe, choices = read_recipe(file)
    kept = asdict(ReadingChoices(**stored.settings.choices))
    kept["value_columns"] = tuple(kept["value_columns"])
    new = {key: value for key, value in asdict(choices).items() if value and value != kept[key]}
    words = {key: new.pop(key) for key in ("subject", "unit", "source") if key in new}
    return Recipe(**words).then(recipe), list(new)


def from_address(store: Store, origin: TableOrigin, address: str) -> StoredTable | None:
    kept = (stored for stored in tables.tables(store) if not stored.is_removed)
    of_origin = (stored for stored in kept if stored.settings.origin is origin)
    return next((stored for stored in of_origin if stored.settings.address == address), None)


def install(store: Store, data_set: DataSet, paths: list[Path]) -> Steps[str]:
    """Keep a table from the catalogue. Fetching it again changes nothing."""
    yield Progress(0.0, f"Reading {paths[0].name}")
    file = File.read(paths[0])
    stored = from_address(store, TableOrigin.CATALOGUE, data_set.name)
    names = Recipe(data_set.title, data_set.credit)
    fresh = TableEdition(file, TableOrigin.CATALOGUE, data_set.name, recipe=names)
    edition = next_edition(stored, file) if stored else fresh
    table = read_table(file, edition.choices).table
    yield Progress(0.8, "Storing the table")
    kept = save(store, edition, table, into=stored.id if stored else None)
    return f"{kept.title}: {kept.latest.observations:,} figures."


def _settings(edition: TableEdition, read: Table) -> ImportSettings:
    choices, recipe = asdict(edition.choices), asdict(edition.recipe)
    subjects = {series.id: series.subject for series in read.series}
    return ImportSettings(edition.origin, edition.address, choices, recipe, subjects | {"": NAMING})


def _content(table: Table, note: str) -> VersionContent:
    size, last_period = len(table.published), str(table.periods[-1])
    return VersionContent(table.title, note, size, last_period, to_parquet(table))
