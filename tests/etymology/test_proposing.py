"""Proposals from three invented dictionaries, through the worker's job and the store."""

import pytest

from kinword.etymology.linking import LinksJob, queue_due_links
from kinword.etymology.proposing import proposals, request_proposals
from kinword.jobs import Lane, job_of
from kinword.jobs.lanes import do_next
from tests.support.invented_languages import load_sister_languages
from tests.support.workbench import Workbench


@pytest.fixture
def root_of(store):
    return load_sister_languages(store)


def test_the_worker_proposes_a_set_for_each_root(store, root_of):
    assert not list(proposals(store))
    queue_due_links(store)
    do_next(store, Lane.LONG)
    found = [[root_of[word] for word in proposal.ids] for proposal in proposals(store)]
    assert all(len(set(roots)) == 1 for roots in found)
    assert sum(len(roots) == 3 for roots in found) >= 35


def test_proposals_appear_before_all_languages_are_compared(store, root_of):
    LinksJob("sme", "sms").run_now(store)
    progress = request_proposals(store)
    assert (progress.done, progress.total, len(progress.unfinished)) == (1, 3, 2)
    assert [row.language for row in next(proposals(store)).rows] == ["sme", "sms"]


def test_only_languages_without_proposals_go_ahead_of_long_work(store, root_of):
    done = LinksJob("sme", "sms")
    done.run_now(store)
    Workbench(store).add("more.tsv", "word\nguolli", "sme")
    lanes = {job_of(run): run.lane for run in request_proposals(store).unfinished}
    assert lanes.pop(done) is Lane.LONG
    assert set(lanes.values()) == {Lane.AWAITED}
