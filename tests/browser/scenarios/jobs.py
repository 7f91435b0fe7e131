from itertools import count

from db import runs
from kinword.cognates.comparison import ComparisonJob
from kinword.jobs import State
from kinword.jobs.actions import CancelRun, StartRun
from kinword.jobs.execution import run_lock
from tests.support.invented_languages import load_invented
from tests.support.scenario import Scenario

_HELD_LOCKS = []
_UNUSED_IDS = count(10_000)  # The lock of an earlier scenario's run may still be held.


def decided(store):
    load_invented(store, confirmed=60)
    return "models?a=sme&b=sms"


def under_way(store):
    """A run that this process seems to be doing."""
    run_id = next(_UNUSED_IDS)
    _HELD_LOCKS.append(run_lock(store, run_id))
    _HELD_LOCKS[-1].acquire()
    with store.writing() as session:
        session.add(runs.RunRow(id=run_id, kind="fetch", subject="uralex", state=State.RUNNING))
    return "runs"


SCENARIOS = [
    Scenario(
        StartRun,
        decided,
        lambda page: page.get_by_role("button", name="Compare"),
        lambda store: len(ComparisonJob.all_runs(store)),
    ),
    Scenario(
        CancelRun,
        under_way,
        lambda page: page.get_by_role("button", name="Cancel"),
        lambda store: runs.latest(store, "fetch", "uralex").state,
        leaves_other_tabs=True,
    ),
]
