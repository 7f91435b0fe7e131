"""Downloading a data set and putting it to use, from a command or as a worker's run."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from core.lexicon.languages import language_code
from core.progress import Steps, within
from db.store import Store
from kinword import catalogue
from kinword.catalogue import DataSet
from kinword.home import data_folder
from kinword.jobs import Job, Outcome, Run

# For each kind, a function (store, data set, paths) -> Steps[message]. Others are only downloaded.
INSTALLERS = {
    "dictionary": "kinword.lexicon.importing:install",
    "table": "kinword.tables.editions:install",
    "treebank": "kinword.meanings.resources:install_treebank",
}


def named(name: str) -> list[DataSet]:
    """The data set of that name, a family such as `wiktionary`, or a language's dictionaries."""
    key = name.casefold()
    everything = catalogue.data_sets()
    found = [s for s in everything if s.name.casefold() == key]
    found = found or [s for s in everything if s.name.casefold().startswith(f"{key}-")]
    found = found or [
        s for s in catalogue.data_sets("dictionary") if s.languages == (language_code(name),)
    ]
    return found or [catalogue.data_set(name)]  # This raises: the name is unknown.


def install(store: Store, data_set: DataSet, *, allow_loss: bool = False) -> Steps[str]:
    """Returns a line for the user on what was done. `allow_loss` is as in a dictionary's import."""
    paths = yield from within(0.0, 0.6, catalogue.download(data_set.name))
    if data_set.kind not in INSTALLERS:
        return f"{data_set.name} is in {data_folder()}."
    installer = resolve_name(INSTALLERS[data_set.kind])
    options = {"allow_loss": allow_loss} if data_set.kind == "dictionary" else {}
    return (yield from within(0.6, 1.0, installer(store, data_set, paths, **options)))


@dataclass(frozen=True)
class DownloadJob(Job[None, None, None, None]):
    data_set: str

    kind = "fetch"
    name = "Download"

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        return Outcome((yield from install(store, catalogue.data_set(self.data_set))))
