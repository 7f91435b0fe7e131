"""A cache on disk for slow results that depend on their arguments alone, such as a peer's scores.

It is safe to delete. `KINWORD_BENCHMARK_CACHE` moves it.
"""

import os

from joblib import Memory
from platformdirs import user_cache_dir

CACHE_FOLDER = os.environ.get("KINWORD_BENCHMARK_CACHE") or user_cache_dir("kinword-benchmarks")
cached_on_disk = Memory(CACHE_FOLDER, verbose=0).cache
