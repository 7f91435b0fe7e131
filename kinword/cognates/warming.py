"""Getting a new worker ready to fine-tune, so that the first re-ranking is as quick as the rest."""

from contextlib import suppress

from core.errors import KinwordError
from core.progress import finish
from db.store import Store
from kinword.cognates.evidence import gather
from kinword.cognates.ranking import RankingJob, RankingRun
from kinword.cognates.training import make_ranking
from kinword.jobs import State


def rehearse_ranking(store: Store) -> None:
    """Rank the languages that were ranked last, and keep only what that leaves in the caches."""
    with suppress(KinwordError):  # The run that needs these will say what is wrong.
        for last in RankingJob.all_runs(store, states=[State.DONE], limit=1):
            job = RankingJob.of_subject(last.subject)
            run = job.active(store)
            if run and job.is_large(store) and not job.is_stale(store, run):
                _rehearse(store, job, run)


def _rehearse(store: Store, job: RankingJob, run: RankingRun) -> None:
    from core.cognates.ranker.units import inventory_of
    from core.cognates.ranker.words import priors_of

    evidence = gather(store, job.a, job.b)
    job.result(store, run)
    finish(make_ranking(job.scorer(store, run), evidence))
    for vocabulary in (evidence.a, evidence.b):  # Only training needs these.
        priors_of(vocabulary)
        inventory_of(vocabulary)
