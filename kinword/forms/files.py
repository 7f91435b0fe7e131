"""The files of a finished projection or inflection run."""

from contextlib import AbstractContextManager

from core.io.weights import if_damaged
from db.runs import Run


def reading_files(run: Run) -> AbstractContextManager[None]:
    return if_damaged(
        f"A file of run {run.id} is missing or damaged. Your words and forms are safe. "
        "Train again on the Forms page."
    )
