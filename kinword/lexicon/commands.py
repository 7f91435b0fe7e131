"""Getting words in, and printing them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import KinwordError
from kinword.console import Encoding, print_table, say, say_problems, with_progress
from kinword.home import open_store

if TYPE_CHECKING:
    from db.store import Store
    from kinword.catalogue import DataSet

app = typer.Typer()

_AllowLoss = Annotated[
    bool, typer.Option("--allow-loss", help="Let an edition take away decided or many words.")
]


@app.command()
def fetch(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    allow_loss: _AllowLoss = False,
) -> None:
    """List the catalogue, or download and import from it.

    NAME may also be a language code, which stands for all of that language's dictionaries.
    """
    from kinword import catalogue

    if not names:
        header = "name", "kind", "languages", "title", "megabytes", "licence", "credit"
        print_table(header, map(_catalogue_row, catalogue.data_sets()))
        return
    from kinword.catalogue.installing import install, named

    wanted = dict.fromkeys(data_set for name in names for data_set in named(name))
    store = open_store()
    for data_set in wanted:
        say(with_progress(install(store, data_set, allow_loss=allow_loss)))
        say(f"  {data_set.credit}. Licence: {data_set.licence}.")


@app.command("import")
def import_dictionaries(
    paths: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    lang: Annotated[str, typer.Option(help="The words' language, if the file does not say.")] = "",
    gloss_lang: Annotated[str, typer.Option(help="The glosses' language, likewise.")] = "",
    column: Annotated[
        list[str] | None, typer.Option(help="A column's role: Sana=word, 2=gloss or Verbs!2=pos.")
    ] = None,
    header_row: Annotated[
        int | None, typer.Option(min=0, help="The row of a table's headings, or 0 for none.")
    ] = None,
    leave_out: Annotated[
        list[str] | None, typer.Option(help="A sheet or a file not to read. Repeat it.")
    ] = None,
    encoding: Encoding = "",
    transcribed: Annotated[
        bool | None, typer.Option("--transcribed/--ordinary", help="How the words are written.")
    ] = None,
    name: Annotated[str, typer.Option(help="The dictionary that the files go into.")] = "",
    replace: Annotated[str, typer.Option(help="The dictionary that the files replace.")] = "",
    separate: Annotated[bool, typer.Option("--separate", help="Replace nothing.")] = False,
    allow_loss: _AllowLoss = False,
    credit: Annotated[str, typer.Option(help="Whom exports are to credit.")] = "",
    licence: Annotated[str, typer.Option(help="The licence that exports are to name.")] = "",
    cognates: Annotated[
        bool, typer.Option("--cognates", help="Take the files' cognate judgements as decisions.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Print the entries as understood; store nothing.")
    ] = False,
) -> None:
    """Import dictionaries from files, zips or folders.

    The simplest is a table with the column word and, optionally, gloss, gloss_lang and pos.
    """
    from core.lexicon.editions import Target
    from core.lexicon.formats.source import Options
    from core.lexicon.languages import language_code
    from core.lexicon.reading import read_dictionary
    from kinword.lexicon import editing, import_report, importing
    from kinword.lexicon.losses import losses
    from kinword.lexicon.summaries import judgements_hint

    if replace and (name or separate):
        raise KinwordError("--replace cannot be used with --name or --separate. Give only one.")
    options = Options(
        language=lang and language_code(lang),
        gloss_language=gloss_lang and language_code(gloss_lang),
        transcribed=transcribed,
        columns=_roles(column),
        header_rows={} if header_row is None else {"": header_row},
        left_out=tuple(leave_out or ()),
        encoding=encoding,
    )
    files, store = importing.files_at(paths), open_store()
    recalled = importing.recalled_options(store, files, options, replace)
    if recalled != options:
        say("What the options leave open is read as it was for the last edition.")
    reading = read_dictionary(files, options=recalled)
    for first, second in () if separate else reading.copies():
        raise KinwordError(
            f"{first} and {second} look like two copies of one dictionary. "
            f'Leave one out, as in --leave-out "{second}", or import both with --separate.'
        )
    if replace:
        editing.find_dictionary(store, replace)
    target = Target(
        replace or name, bool(replace), separate, credit, licence, allow_loss=allow_loss
    )
    if preview:
        import_report.print_entries(reading)
        editions = importing.dry_run(store, reading, target)
        say_problems(reading.problems)
        import_report.say_changes(reading, editions)
        for loss in losses(store, editions):
            say(f"{loss} Importing it needs --allow-loss.")
        say("This was a preview. Nothing was stored.")
        return
    editions = with_progress(importing.import_reading(store, reading, target))
    import_report.say_row_problems(reading)
    import_report.say_changes(reading, editions)
    if any(edition.gone for edition in editions):
        import_report.say_gone_decisions(store)
    for judged in (edition.dictionary.name for edition in editions if edition.has_judgements):
        if cognates:
            _take_judgements(store, judged, [])
        else:
            say(judgements_hint(judged))


@app.command()
def words(
    lang: str,
    entries: Annotated[
        bool, typer.Option("--entries", help="A row for each entry of each dictionary.")
    ] = False,
) -> None:
    """Print a language's words as stored."""
    from kinword.lexicon import printing
    from kinword.lexicon.lookup import loaded_language

    store = open_store()
    language = loaded_language(store, lang)
    if entries:
        print_table(printing.ENTRY_COLUMNS, printing.entry_rows(store, language))
    else:
        print_table(printing.WORD_COLUMNS, printing.word_rows(store, language))


@app.command()
def dictionaries(
    name: Annotated[str, typer.Argument()] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Set it aside. Decisions stay.")] = False,
    set_aside: Annotated[
        bool, typer.Option("--set-aside", help="List removed dictionaries and earlier editions.")
    ] = False,
    bring_back: Annotated[
        bool, typer.Option("--bring-back", help="Bring one of those back, by name or number.")
    ] = False,
    cognates: Annotated[
        bool, typer.Option("--cognates", help="Take its cognate judgements as decisions.")
    ] = False,
    lang: Annotated[
        list[str] | None, typer.Option(help="With --cognates: a language to take. Repeat it.")
    ] = None,
    gone: Annotated[
        bool, typer.Option("--gone", help="Print the decisions whose word has gone.")
    ] = False,
) -> None:
    """List the loaded dictionaries, or the skipped and doubtful rows of one."""
    from db.lexicon import dictionaries
    from kinword.lexicon import editing, import_report, printing

    store = open_store()
    if gone:
        print_table(printing.GONE_COLUMNS, printing.gone_rows(store))
    elif remove:
        editing.remove_dictionary(store, name)
        say(f"Removed {name}. The decisions on its words are kept. --bring-back undoes this.")
        import_report.say_gone_decisions(store)
    elif set_aside:
        print_table(printing.SET_ASIDE_COLUMNS, printing.set_aside_rows(store))
    elif bring_back:
        wanted = editing.bringing_back(store, editing.find_set_aside(store, name))
        say(editing.exchange_summary(wanted, editing.exchange(store, wanted)))
        import_report.say_gone_decisions(store)
    elif cognates:
        _take_judgements(store, name, lang or [])
    elif name:
        problems = dictionaries.problems(store, editing.find_dictionary(store, name).dictionary.id)
        print_table(("place", "cause", "remedy"), ((p.place, p.cause, p.remedy) for p in problems))
    else:
        rows = ((own.dictionary, own.entries_by_language) for own in dictionaries.listings(store))
        print_table(
            ("name", "languages", "entries", "licence", "credit"),
            ((d.name, " ".join(counts), counts.total(), d.licence, d.credit) for d, counts in rows),
        )


def _catalogue_row(item: "DataSet") -> tuple[str, ...]:
    languages, size = " ".join(item.languages), f"{item.megabytes:.1f}"
    return item.name, item.kind, languages, item.title, size, item.licence, item.credit


def _take_judgements(store: "Store", name: str, languages: list[str]) -> None:
    from core.lexicon.languages import language_code
    from kinword.etymology.judgements import accept

    imported = accept(store, name, [language_code(language) for language in languages])
    say_problems(imported.problems)
    say(str(imported))


def _roles(choices: list[str] | None) -> dict[str, str]:
    from core.lexicon.formats.layout import ROLES

    roles = {}
    for choice in choices or []:
        heading, _, role = choice.rpartition("=")
        if not heading or (role and role not in ROLES):
            raise KinwordError(
                f"--column {choice} is not understood. Write a heading or a column's number, "
                f"then = and one of {', '.join(ROLES)}; or nothing after = to leave the column out."
            )
        roles[heading] = role
    return roles
