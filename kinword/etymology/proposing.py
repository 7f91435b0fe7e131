"""The sets that are proposed now, from the links found so far and from all decisions."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from core.etymology.proposal.constraints import Constraints
from core.etymology.proposal.links import LinkGraph
from core.etymology.proposal.roots import RootProposer
from core.etymology.proposal.sets import Proposal
from core.lexicon.entries import Word
from db.cache import cached
from db.lexicon import words
from db.store import Store
from kinword.etymology.etymons import etymons
from kinword.etymology.linking import LinksJob, links_jobs
from kinword.jobs import Lane, Run
from kinword.review.state import review_state


@dataclass(frozen=True, slots=True)
class LinkingProgress:
    """How many pairs of languages have been compared, and the runs that are still to end."""

    done: int
    total: int
    unfinished: tuple[Run, ...]


def proposals(store: Store, languages: Collection[str] = ()) -> Iterator[Proposal]:
    """The sets that have a member to decide on, best first. Each is worked out when asked for.

    There are none until the worker has compared two languages: see `request_proposals`.
    """
    proposer = _proposer(store, frozenset(languages))
    return proposer.proposals(*_decided(store), only_open=True) if proposer else iter(())


def all_sets(store: Store, languages: Collection[str]) -> Iterator[Proposal]:
    """As `proposals`, with the confirmed sets that nothing can be added to."""
    proposer = _proposer(store, frozenset(languages))
    return proposer.proposals(*_decided(store)) if proposer else iter(())


def request_proposals(store: Store, languages: Collection[str] = ()) -> LinkingProgress:
    """For a page that deals proposals: queue what is missing or stale.

    Only what is missing goes ahead of long work. Nobody waits for the rest, which would hold up a
    colleague's first ranking.
    """
    jobs, done = links_jobs(store, languages), _active(store, languages)
    latest = (j.queue_if_stale(store, lane=Lane.LONG if j in done else Lane.AWAITED) for j in jobs)
    unfinished = tuple(run for run in latest if run and run.is_unfinished)
    return LinkingProgress(len(done), len(jobs), unfinished)


@cached(revision=review_state)
def constraints(store: Store) -> Constraints:
    state, reflexes = review_state(store), (etymon.reflexes for etymon in etymons(store))
    sets = (frozenset(word.id for word in own) for own in reflexes if len(own) > 1)
    return Constraints.of(sets, state.standings, state.decisions.left_out())


def _decided(store: Store) -> tuple[Constraints, Mapping[int, Word]]:
    # The words are read last, so that they include those of a decision that comes in between.
    return constraints(store), review_state(store).words


def _active(store: Store, languages: Collection[str]) -> dict[LinksJob, Run]:
    return {job: run for job in links_jobs(store, languages) if (run := job.active(store))}


def _revision(store: Store, languages: frozenset[str]) -> tuple[object, ...]:
    return words.revision(store), *(run.id for run in _active(store, languages).values())


@cached(keep=2, revision=_revision)
def _proposer(store: Store, languages: frozenset[str]) -> RootProposer | None:
    parts = [job.result(store, run) for job, run in _active(store, languages).items()]
    if not parts:
        return None
    linked = set(np.concatenate([ids for part in parts for ids in (part.a, part.b)]).tolist())
    in_use = linked - words.out_of_use(store) - words.merges(store).keys()
    return RootProposer(LinkGraph(parts, words.words_by_id(store, in_use, glosses=False)))
