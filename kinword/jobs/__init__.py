"""Background work. A job is one thing to compute, and a run is one attempt at it."""

from db.runs import Lane, Outcome, Run, State
from kinword.jobs.job import Job, job_of, recent_runs, run_by_id, unfinished_runs

__all__ = [
    "Job",
    "Lane",
    "Outcome",
    "Run",
    "State",
    "job_of",
    "recent_runs",
    "run_by_id",
    "unfinished_runs",
]
