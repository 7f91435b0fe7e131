"""Removing those files of old runs that can be made again."""

import shutil

from db import runs
from db.runs import State
from db.store import Store
from kinword.cognates.language_pair import RANKING

KEPT_WHOLE = 3
_KEEP_NOTHING = (RANKING, "meanings", "projection", "gaps", "inflection")
_REMAKEABLE = "ranking.parquet"


def prune(store: Store, kind: str, subject: str) -> None:
    """Prune the subject's runs, except for the newest few and the one in use.

    The default cognate model runs every ten decisions, and can be trained again from the log,
    so its old runs keep nothing. Nor do runs that cannot be gone back to. Others keep weights.
    """
    in_use = runs.active(store, kind, subject)
    for run in runs.history(store, kind, subject, states=[State.DONE])[KEPT_WHOLE:]:
        doomed = [name for name in run.files if kind in _KEEP_NOTHING or name == _REMAKEABLE]
        if doomed and (in_use is None or run.id != in_use.id):
            kept = [name for name in run.files if name not in doomed]
            runs.keep_files(store, run.id, kept)
            for name in doomed:
                (store.run_folder(run.id) / name).unlink(missing_ok=True)
            if not kept:
                shutil.rmtree(store.run_folder(run.id), ignore_errors=True)
