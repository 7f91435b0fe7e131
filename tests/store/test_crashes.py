from tests.support.crashing import WORK, crash


def test_nothing_acknowledged_is_lost_when_each_kind_of_work_is_killed(home):
    acknowledged = crash(home, kills=2 * len(WORK), seed=1)
    assert all(acknowledged[kind] for kind in WORK)
