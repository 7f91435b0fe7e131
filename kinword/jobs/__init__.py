"""Background work: the job type, and the worker that runs jobs."""
