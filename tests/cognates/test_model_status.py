from core.progress import Progress
from db import runs
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import model_status


def test_a_run_that_waits_neither_passes_for_learning_nor_hides_one_under_way(store):
    job = RankingJob("fin", "sme")
    first = job.queue(store)
    assert model_status(store, job) == "The model will learn when the worker is free."
    runs.start(store, first.id)
    runs.report(store, first.id, Progress(0.4, "Comparing words"))
    job.queue(store)
    assert model_status(store, job) == "The model is learning: 40%."
