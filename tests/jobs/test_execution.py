import errno
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

from core.errors import KinwordError
from core.progress import Progress
from db import runs
from db.runs import Outcome, State
from kinword.cognates.comparison import ComparisonJob
from kinword.cognates.ranking import RankingJob
from kinword.forms.projection import ProjectionJob
from kinword.jobs import Lane
from kinword.jobs.execution import MOST_ATTEMPTS, requeue_interrupted
from kinword.jobs.job import KEPT_WHOLE
from kinword.jobs.lanes import do_next
from kinword.meanings.building import GlossEncodingJob


@pytest.fixture
def job(monkeypatch):
    """Make a generator function the work of the jobs that these tests queue."""

    def use(work):
        for kind in (RankingJob, GlossEncodingJob):
            monkeypatch.setattr(kind, "work", staticmethod(work))

    return use


def test_a_title_names_languages_and_not_their_codes():
    jobs = RankingJob("fin", "sme"), ProjectionJob("fin", "sme"), ComparisonJob("fin sme")
    assert all("Finnish" in job.title and "North Sami" in job.title for job in jobs)


def writes_files(store, run, folder, activate=True):
    yield Progress(0.5, "Writing")
    for name in ("ranking.parquet", "weights"):
        (folder / name).write_text(name)
    return Outcome("Written", activate=activate)


def test_at_most_one_run_waits_for_a_subject(store):
    first = runs.enqueue(store, "ranking", "a b")
    assert runs.enqueue(store, "ranking", "a b").id == first.id
    assert runs.enqueue(store, "ranking", "a c").id != first.id


def test_a_run_waits_for_the_one_before_it_on_its_subject(store):
    first = runs.start(store, runs.enqueue(store, "ranking", "a b").id)
    second = runs.enqueue(store, "ranking", "a b")
    assert runs.start(store, second.id) is None
    runs.cancel(store, first.id)
    assert runs.start(store, second.id).state is State.RUNNING


def test_fine_tuning_does_not_wait_behind_long_work(store, job):
    job(writes_files)
    long = runs.enqueue(store, "ranking", "a b")
    tuning = runs.enqueue(store, "ranking", "a c", lane=Lane.FINE_TUNING)
    do_next(store, Lane.FINE_TUNING)
    assert [runs.get(store, run.id).state for run in (long, tuning)] == [State.QUEUED, State.DONE]


def test_work_that_nobody_asked_for_pauses_during_fine_tuning(store, job):
    job(writes_files)
    tuning = runs.start(store, runs.enqueue(store, "ranking", "a b", lane=Lane.FINE_TUNING).id)
    reading = runs.enqueue(store, "reading", "")
    with ThreadPoolExecutor() as pool:
        lane = pool.submit(do_next, store, Lane.LONG)
        still_paused = not wait([lane], timeout=0.5).done
        runs.cancel(store, tuning.id)
    assert still_paused
    assert runs.get(store, reading.id).state is State.DONE


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (KinwordError("Too few words."), "Too few words."),
        (OSError(errno.ENOSPC, "No space left on device"), "No space left on device"),
        (ZeroDivisionError("oops"), "ZeroDivisionError: oops"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_the_active_model(store, job, error, cause):
    job(writes_files)
    good = RankingJob("a", "b").run_now(store)

    def fails(store, run, folder):
        yield from writes_files(store, run, folder)
        raise error

    job(fails)
    with pytest.raises(KinwordError, match=cause):
        RankingJob("a", "b").run_now(store)
    assert runs.active(store, "ranking", "a b").id == good.id
    assert not store.run_folder(good.id + 1).exists()


def test_a_cancelled_run_stops_at_its_next_step(store, job):
    def cancels_itself(store, run, folder):
        runs.cancel(store, run.id)
        yield Progress(0.1, "Working")
        pytest.fail("went on after the cancel")

    job(cancels_itself)
    with pytest.raises(KinwordError, match="cancelled"):
        RankingJob("a", "b").run_now(store)


def test_a_run_that_keeps_being_interrupted_is_given_up(store):
    run_id = runs.enqueue(store, "ranking", "a b").id
    for _ in range(MOST_ATTEMPTS):
        assert runs.start(store, run_id)
        requeue_interrupted(store)
    assert runs.get(store, run_id).state is State.FAILED


def test_old_rankings_are_pruned_but_never_weights_or_the_active_run(store, job):
    job(writes_files)
    svm = RankingJob.of("a", "b", "svm")
    active = svm.run_now(store)
    job(partial(writes_files, activate=False))
    later = [svm.run_now(store) for _ in range(KEPT_WHOLE + 1)]

    def left(run):
        return sorted(path.name for path in store.run_folder(run.id).iterdir())

    assert left(active) == left(later[1]) == ["ranking.parquet", "weights"]
    assert left(later[0]) == runs.get(store, later[0].id).files == ["weights"]
