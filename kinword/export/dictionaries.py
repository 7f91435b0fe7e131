"""Giving users their own Giella XML and LIFT files back, with etymologies."""

import re
from collections import defaultdict
from pathlib import PurePosixPath

from core.errors import KinwordError
from core.export.dictionary_files import with_etymologies
from core.export.etymologies import Etymology, etymologies_of
from core.io.files import File
from core.lexicon.formats import giella, lift
from db.lexicon import dictionaries
from db.lexicon.dictionaries import Listing
from db.store import Store
from kinword.export.formats import ExportFormat
from kinword.export.gathering import etymon_findings

_FILE_FORMATS = {ExportFormat.GIELLA: giella.FORMAT, ExportFormat.LIFT: lift.FORMAT}


def writable(store: Store, kind: ExportFormat) -> list[Listing]:
    """The dictionaries that have files of this format, each with only those files."""
    listings = (
        Listing(listing.dictionary, [p for p in listing.parts if p.format == _FILE_FORMATS[kind]])
        for listing in dictionaries.listings(store)
    )
    return [listing for listing in listings if listing.parts]


def annotated_files(
    store: Store, kind: ExportFormat, name: str | None = None
) -> tuple[list[File], list[str]]:
    """The files of the named dictionary, or of all, each in its own folder, and any remarks."""
    files, remarks = [], set()
    listings = _chosen(store, kind, name)
    places = {p.id: dictionaries.positions(store, p.id) for x in listings for p in x.parts}
    etymologies = _etymologies(store, {word for own in places.values() for word in own})
    for listing in listings:
        folder = re.sub(r"[^\w-]+", "_", listing.dictionary.name) if len(listings) > 1 else ""
        for part in listing.parts:
            if original := dictionaries.original(store, part.id):
                own = places[part.id]
                # An entry with two parts of speech is two words, and takes both their etymologies.
                by_position: dict[int, list[Etymology]] = {}
                for word in filter(etymologies.__contains__, own):
                    for n in own[word]:
                        by_position[n] = list(
                            dict.fromkeys((*by_position.get(n, ()), *etymologies[word]))
                        )
                data, remark = with_etymologies(original, by_position)
                files.append(File(_inside(folder, part.name), data))
                remarks.add(remark)
    return files, sorted(remarks - {""})


def _chosen(store: Store, kind: ExportFormat, name: str | None) -> list[Listing]:
    listings = writable(store, kind)
    if not listings:
        raise KinwordError(
            f"No dictionary was imported from {_FILE_FORMATS[kind]}, so there is no file to add "
            "etymologies to. Import yours first, or export another format."
        )
    named = [x for x in listings if not name or x.dictionary.name.casefold() == name.casefold()]
    if not named:
        names = "; ".join(listing.dictionary.name for listing in listings)
        raise KinwordError(
            f'There is no {_FILE_FORMATS[kind]} dictionary "{name}". Choose from: {names}.'
        )
    return named


def _etymologies(store: Store, ids: set[int]) -> dict[int, list[Etymology]]:
    found = etymon_findings(store)
    etymologies: dict[int, list[Etymology]] = defaultdict(list)
    for etymon in found.etymons:
        for member in etymon.members:
            if member.word.id in ids:
                etymologies[member.word.id] += etymologies_of(member, etymon, found)
    return etymologies


def _inside(folder: str, name: str) -> str:
    """A name from a zip may point anywhere, and must not lead out of the export's folder."""
    steps = [step for step in re.split(r"[/\\:]", name) if step.strip(".")]
    return str(PurePosixPath(folder, *steps))
