"""Importing dictionaries, and seeing first what an import would do."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path, PurePosixPath
from typing import Any

from core.errors import KinwordError
from core.io.files import File, is_hidden, within_limit
from core.lexicon.edition_matching import same_name
from core.lexicon.editions import Edition, Target, add_sources, languages_concerned
from core.lexicon.formats.source import Options
from core.lexicon.holdings import Holdings, merges_to_restore
from core.lexicon.reading import SUFFIXES, ParsedFiles, companion_names, read_dictionary
from core.progress import Progress, Steps, finish, within
from db.base import now
from db.lexicon import dictionaries, holdings, set_aside
from db.store import Store
from kinword.catalogue import DataSet
from kinword.lexicon.editing import Exchange
from kinword.lexicon.losses import LossError, losses
from kinword.lexicon.summaries import judgements_hint, summary


def files_at(paths: Iterable[Path]) -> list[File]:
    """The files at these paths: all those in a folder, and a file with those that it names."""
    return list(dict.fromkeys(within_limit(file for path in paths for file in _files_at(path))))


def _files_at(path: Path) -> Iterator[File]:
    if path.is_dir():
        for found in sorted(path.rglob("*")):
            name = found.relative_to(path).as_posix()
            if found.is_file() and not is_hidden(name):
                yield File(f"{path.name}/{name}".lstrip("/"), _data(found))
        return
    pending, seen = [path.name], {path.name}
    for name in pending:
        yield (file := replace(File.read(path.parent / name), name=name))
        for other in companion_names(file):
            beside = (PurePosixPath(name).parent / other).as_posix()
            found = (path.parent / beside).resolve()
            is_beside = "/" not in other or found.is_relative_to(path.parent.resolve())
            if beside not in seen and is_beside and found.is_file():
                seen.add(beside)
                pending.append(beside)


def _data(path: Path) -> bytes:
    """Recordings and pictures often lie beside a dictionary, and are not worth loading."""
    wanted = (*SUFFIXES, ".lift-ranges", ".bib", ".zip", ".gz")
    return File.read(path).data if path.suffix.lower() in wanted else b""


def import_files(
    store: Store, files: Iterable[File], language: str | None = None, target: Target | None = None
) -> list[Edition]:
    """Read and import in one call, for callers that show neither a preview nor progress."""
    return finish(import_reading(store, read_dictionary(files, language), target or Target()))


def dry_run(store: Store, reading: ParsedFiles, target: Target) -> list[Edition]:
    """What importing would do. The store is not changed."""
    with holdings.editing_lock(store):
        held = _load(store, reading, target)
    return add_sources(held, reading.with_entries, target, now())


def import_reading(store: Store, reading: ParsedFiles, target: Target) -> Steps[list[Edition]]:
    editions, _ = yield from import_undoably(store, reading, target)
    return editions


def import_undoably(
    store: Store, reading: ParsedFiles, target: Target
) -> Steps[tuple[list[Edition], Exchange]]:
    """Store all the files or, on any failure, none. What they change is first set aside."""
    yield Progress(0.0, "Comparing with the words that are loaded")
    with holdings.editing_lock(store):
        before = _load(store, reading, target)
        after = before.copy()
        editions = add_sources(after, reading.with_entries, target, now())
        if not target.allow_loss and (found := losses(store, editions)):
            raise LossError(" ".join(map(str, found)))
        yield Progress(0.5, "Saving the words")
        altered = _altered(before, after, editions)
        earlier = [
            set_aside.packed(store, listing, replaced=listing.dictionary.id in after.dictionaries)
            for listing in dictionaries.listings(store)
            if listing.dictionary.id in altered and not target.origin
        ]
        files = {i: holdings.file_columns(s) for e in editions for i, s in e.sources.items()}
        ids = holdings.save(store, before, after, files, set_aside=earlier)
    names = tuple(own.name for own in after.dictionaries.values() if own.id in altered)
    return editions, Exchange(ids, names, merges_to_restore(before, after))


def recalled_options(store: Store, files: Sequence[File], given: Options, of: str = "") -> Options:
    """The options, with those that the last edition was read with in place of the blanks.

    `of` is the dictionary that the files replace, if the user has said. A file's name alone does
    not prove it, so the words that those options give must agree too.
    """
    chosen: dict[str, Any] = {key: v for key, v in asdict(given).items() if v or v is False}
    for listing in reversed(dictionaries.listings(store)):
        name = listing.dictionary.name
        parts = [p for p in listing.parts if name == of or any(same_name(p, f) for f in files)]
        stored = dictionaries.options(store, parts[0].id) if parts else {}
        stored = {key: tuple(v) if isinstance(v, list) else v for key, v in stored.items()}
        recalled = replace(Options(**stored), **chosen)
        if recalled != given and not listing.dictionary.origin:
            with suppress(KinwordError):
                reading = read_dictionary(files, options=recalled)
                if name == of or any(e.replaces for e in dry_run(store, reading, Target())):
                    return recalled
    return given


def _altered(before: Holdings, after: Holdings, editions: list[Edition]) -> set[int]:
    """The ids of the dictionaries that are new or gone, or whose files, credit or words differ."""

    def files(held: Holdings) -> set[tuple[int, str, str, str]]:
        owned = ((held.dictionaries[part.dictionary_id], part) for part in held.parts.values())
        return {(owner.id, owner.credit, owner.licence, part.digest) for owner, part in owned}

    changed = (e.dictionary.id for e in editions if e.added or e.changed or e.gone)
    return {id_ for id_, *_ in files(before) ^ files(after)}.union(changed)


def install(
    store: Store, data_set: DataSet, paths: list[Path], *, allow_loss: bool = False
) -> Steps[str]:
    """Import a dictionary of the catalogue from its downloaded files."""
    yield Progress(0.0, f"Reading {data_set.name}")
    language = data_set.languages[0] if len(data_set.languages) == 1 else ""
    options = Options(language, data_set.gloss_language, transcribed_languages=data_set.transcribed)
    reading = read_dictionary(map(File.read, paths), options=options)
    target = Target(
        data_set.name,
        replace=True,
        credit=data_set.credit,
        licence=data_set.licence,
        allow_loss=allow_loss,
    )
    try:
        (edition,) = yield from within(0.3, 1.0, import_reading(store, reading, target))
    except LossError as error:
        remedy = f"To get it all the same, run `kinword fetch {data_set.name} --allow-loss`."
        raise KinwordError(f"{error.reason} Nothing was imported. {remedy}") from error
    skipped = sum(problem.skipped for problem in reading.problems)
    listed = f" {skipped:,} skipped: `kinword dictionaries {data_set.name}` lists them."
    offered = f" {judgements_hint(data_set.name)}" if edition.has_judgements else ""
    return summary(edition) + (listed if skipped else "") + offered


def _load(store: Store, reading: ParsedFiles, target: Target) -> Holdings:
    parts_only = holdings.load(store)
    return holdings.load(store, languages_concerned(parts_only, reading.with_entries, target))
