"""The job that links the roots of two languages, and which pairs of languages get one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from core.etymology.proposal.links import Links
from core.lexicon.languages import language_name
from core.progress import Progress, Steps, within
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.evidence import gather
from kinword.jobs import Job, Lane, Outcome, Run
from kinword.lexicon.lookup import loaded_language
from kinword.meanings.vectors import space_revision

_FILE = "links.parquet"
_HUBS = 5
_FEWEST_LANGUAGES_UNASKED = 3
_DECISIONS_BEFORE_RELINKING = 20


@dataclass(frozen=True, slots=True)
class LinksInputs:
    """`doublings` counts how often the decisions between the two languages have doubled."""

    words: str
    meanings: str
    doublings: int


@dataclass(frozen=True)
class LinksJob(Job[None, LinksInputs, None, Links]):
    """Find the likely pairs of roots between `a` and `b`, which are in alphabetical order.

    Unlike a ranking it reads no third language, since those come in when the sets are grown.
    """

    a: str
    b: str

    kind = "links"
    name = "Proposing roots"
    remedy = "Your decisions are safe. Run `kinword propose` to make it again."

    @property
    def description(self) -> str:
        return f"{language_name(self.a)} and {language_name(self.b)}"

    def inputs(self, store: Store) -> LinksInputs:
        vocabularies = words.revision(store, self.a) + words.revision(store, self.b)
        multiple = len(decisions.standing(store, self.a, self.b)) // _DECISIONS_BEFORE_RELINKING
        return LinksInputs(vocabularies, space_revision(store), multiple.bit_length())

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> Links:
        return Links.load(folder / _FILE)

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        from core.etymology.proposal.linking import find_links

        yield Progress(0.0, "Reading the words and their meanings")
        a, b = (loaded_language(store, language) for language in (self.a, self.b))
        evidence = replace(gather(store, a, b), others=())
        links = yield from within(0.05, 1.0, find_links(evidence, seed=run.seed))
        links.save(folder / _FILE)
        return Outcome(f"Found {len(links.a):,} likely pairs.")


def links_jobs(store: Store, languages: Collection[str] = ()) -> list[LinksJob]:
    """A job for each language with each of the five largest. By default, for real dictionaries.

    The largest one's jobs come first, so that sets with every language appear early.
    """
    loaded = words.languages(store)
    chosen = [x for x in loaded if (x.code in languages if languages else not x.starter)]
    codes = [language.code for language in sorted(chosen, key=lambda x: -x.words)]
    return [LinksJob(*sorted(two)) for two in combinations(codes, 2) if two[0] in codes[:_HUBS]]


def queue_due_links(store: Store, lane: Lane = Lane.LONG) -> None:
    """Queue the stale jobs. With only two languages, Review deals pairs and needs none."""
    if sum(not x.starter for x in words.languages(store)) >= _FEWEST_LANGUAGES_UNASKED:
        _queue_stale(store, lane)


def _revision(store: Store, _lane: Lane) -> tuple[object, ...]:
    finished = LinksJob.all_runs(store, limit=1)
    return words.revision(store), space_revision(store), decisions.revision(store), *finished


@cached(revision=_revision)
def _queue_stale(store: Store, lane: Lane) -> None:
    """Cached because the worker asks every second, and many languages make many jobs."""
    for job in links_jobs(store):
        job.queue_if_stale(store, lane=lane)
