import numpy as np
from threadpoolctl import threadpool_info

from core.progress import Progress
from core.threads import core_count, sparing_a_core


def blas_threads():
    return max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas")


def test_background_work_spares_a_core_and_limits_nobody_between_its_steps():
    before, seen = blas_threads(), []

    def work():
        for _ in range(2):
            np.eye(2) @ np.eye(2)
            seen.append(min(pool["num_threads"] for pool in threadpool_info()))
            yield Progress(0.5, "Working")

    assert [blas_threads() for _ in sparing_a_core(work())] == [before] * 2
    assert max(seen) <= max(1, core_count() - 1)
