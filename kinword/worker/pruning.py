"""Removing old runs' large files. Weights stay, so that any earlier model can be gone back to."""

from db import runs
from db.runs import State
from db.store import Store

KEPT_WHOLE = 3
_REMAKEABLE = ("ranking.parquet", "space.safetensors", "forms.safetensors", "gaps.parquet")


def prune(store: Store, kind: str, subject: str) -> None:
    """Prune the subject's runs, except for the newest few and the one in use."""
    in_use = runs.active(store, kind, subject)
    for run in runs.history(store, kind, subject, states=[State.DONE])[KEPT_WHOLE:]:
        doomed = [name for name in run.files if name in _REMAKEABLE]
        if doomed and (in_use is None or run.id != in_use.id):
            runs.keep_files(store, run.id, [name for name in run.files if name not in doomed])
            for name in doomed:
                (store.run_folder(run.id) / name).unlink(missing_ok=True)
