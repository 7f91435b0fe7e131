import psutil
import pytest

from db import runs
from db.runs import State
from tests.support.running_app import wait_until


def started_worker(app):
    app.start()
    return wait_until(lambda: app.processes()[1:])[0]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("victim", ["worker", "app"])
def test_a_run_that_is_killed_is_done_again(app, store, victim):
    worker = started_worker(app)
    run_id = runs.enqueue(store, "ranking", "sme sms").id
    wait_until(lambda: runs.get(store, run_id).state is State.RUNNING)

    if victim == "worker":
        worker.kill()
    else:
        app.process.kill()
        wait_until(lambda: has_ended(worker))
        app.start()

    wait_until(lambda: runs.get(store, run_id).state is State.DONE)
    assert runs.active(store, "ranking", "sme sms").attempts == 2
