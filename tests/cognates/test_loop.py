from dataclasses import asdict, replace
from datetime import timedelta

import numpy as np
import pytest

from core.cognates.evaluation import ModelMetrics, is_held_out
from core.cognates.ranker import Ranker
from core.cognates.verdicts import Verdict, pair_of
from core.etymology.root_answer import AnsweredRow, RootAnswer, TickedWord
from core.held_out import HeldOutMetrics, TrainedModel
from core.io.files import File
from core.review.decisions import Decision, new_uid
from db import runs
from db.lexicon import words
from db.review import decisions
from db.runs import State
from db.store import Store
from kinword.actions import perform
from kinword.cognates.actions import GoBackToRun, UseModel
from kinword.cognates.browsing import (
    UNDECIDED,
    Filter,
    best_matches,
    browse,
    job_in_use,
    ranking_in_use,
)
from kinword.cognates.evidence import gather, vocabulary
from kinword.cognates.ranking import RankingJob
from kinword.cognates.schedule import go_back_to, model_name, queue_due_rankings
from kinword.cognates.scoring import train_now
from kinword.cognates.warming import rehearse_ranking
from kinword.etymology.root_answers import deliver_roots
from kinword.jobs import Lane
from kinword.jobs.job import KEPT_WHOLE
from kinword.jobs.lanes import do_next
from kinword.lexicon.importing import import_files
from kinword.review.reviewing import Queue, deal, deliver

SAMI = RankingJob("sme", "sms")


def train(store):
    return train_now(store, SAMI)


def decide(store, pairs, verdict=Verdict.COGNATE, *, ago=timedelta()):
    made = [Decision(a.id, b.id, verdict, "A") for a, b in pairs]
    decisions.record(store, [replace(d, time=d.time - ago) for d in made])


def hand(store, reviewer="A", queue=Queue.ROOTS):
    cards = deal(store, reviewer, ("sme", "sms"), ranking_in_use(store, "sme", "sms"), queue)
    return [pair_of(card.a, card.b) for card in cards]


def waiting(store):
    queue_due_rankings(store)
    return runs.history(store, "ranking", states=[State.QUEUED])


def as_dictionary(listed):
    rows = "".join(f"{word.headword}\t{word.pos}\t{word.glosses[0].text}\n" for word in listed)
    return [File("mine.tsv", f"word\tpos\tgloss\n{rows}".encode())]


def test_fine_tuning_is_queued_once_after_ten_decisions(starter, store):
    train(store)
    decide(store, starter[:9])
    assert not waiting(store)
    decide(store, starter[9:10])
    (run,) = waiting(store)
    decide(store, starter[10:30])
    assert waiting(store) == [run]


def test_a_rehearsal_fills_the_caches_and_stores_nothing(starter, store, monkeypatch):
    train(store)
    worker = Store.open(store.home)
    version = worker.version()
    rehearse_ranking(worker)
    assert vocabulary.peek(worker, "sme") is None
    monkeypatch.setattr(RankingJob, "is_large", lambda *_: True)
    rehearse_ranking(worker)
    assert vocabulary.peek(worker, "sme").words
    assert worker.version() == version


def test_accepted_roots_fine_tune_the_ranking_of_their_languages(starter, store):
    first = train(store)
    for pair in starter[:10]:
        rows = tuple(AnsweredRow((word.id,), TickedWord(word.id)) for word in pair)
        assert not deliver_roots(store, [asdict(RootAnswer(new_uid(), "A", "accept", rows, {}))])
    assert waiting(store)
    do_next(store, Lane.FINE_TUNING)
    tuned = SAMI.active(store)
    assert (tuned.parent_id, tuned.inputs.decisions) == (first.id, decisions.revision(store))


def test_fine_tuning_is_queued_after_a_pause_but_not_again_after_a_cancel(starter, store):
    train(store)
    decide(store, starter[:1], ago=timedelta(minutes=1))
    (run,) = waiting(store)
    runs.cancel(store, run.id)
    assert not waiting(store)


def test_a_decision_dated_ahead_of_the_clock_is_learnt_from(starter, store):
    train(store)
    decide(store, starter[:1], ago=timedelta(hours=-2))
    assert waiting(store)


def test_new_decisions_take_a_waiting_run_out_from_behind_long_work(starter, store):
    SAMI.queue(store, lane=Lane.LONG)
    assert [run.lane for run in waiting(store)] == [Lane.LONG]
    decide(store, starter[:10])
    assert [run.lane for run in waiting(store)] == [Lane.AWAITED]


def test_an_idle_worker_does_not_read_the_log_again(starter, store, monkeypatch):
    runs.cancel(store, RankingJob("est", "fin").queue(store).id)
    decide(store, starter[:10])
    assert not waiting(store)
    monkeypatch.delattr(decisions, "activity_since")
    assert not waiting(store)


def test_a_run_under_way_does_not_replace_the_model_that_was_gone_back_to(starter, store):
    first = train(store)
    decide(store, starter[:1])
    train(store)
    SAMI.queue(store)
    go_back_to(store, SAMI, first)
    do_next(store, Lane.AWAITED)
    assert SAMI.active(store).id == first.id
    assert not waiting(store)


def test_a_handful_of_wrong_decisions_cannot_wreck_the_ranking(starter, store):
    def best():
        ranking = ranking_in_use(store, "sme", "sms")
        return set(zip(ranking.a[:100].tolist(), ranking.b[:100].tolist(), strict=True))

    train(store)
    before = best()
    decide(store, starter[:4], Verdict.UNRELATED)
    decide(store, [(a, b) for (a, _), (_, b) in zip(starter[4:8], starter[50:], strict=False)])
    decide(store, starter[8:20], Verdict.UNSURE)
    assert train(store).metrics.decisions == 8
    assert len(best() & before) >= 75


def test_a_model_that_does_worse_on_held_out_decisions_is_not_used(starter, store, monkeypatch):
    first = train(store)
    decide(store, starter)

    class Ignorant:
        rank = staticmethod(Ranker.load(store.run_folder(first.id) / "model").rank)

        def score(self, a, b, rows_a, rows_b):
            return np.zeros(len(rows_a))

    def train_badly(*_, **__):
        yield from ()
        return Ignorant()

    with monkeypatch.context() as patched:
        patched.setattr(Ranker, "train", train_badly)
        worse = train(store)
    assert worse.metrics.held_out >= 30
    assert worse.message.startswith("Not used")
    assert f"{worse.metrics.after.overall:.1%}, against" in worse.message
    assert SAMI.active(store).id == first.id


def test_a_run_with_a_lower_first_place_figure_claims_only_its_overall_score():
    before, after = ModelMetrics(1.0, 1.0, 0.90), ModelMetrics(0.98, 1.0, 0.92)
    metrics, model = HeldOutMetrics(250, 50, before, after), object()
    assert not metrics.is_refused
    assert TrainedModel(model, model, metrics).message == (
        "Checked: its overall score on the 50 held-out decisions is 96.0%, against 95.0% before."
    )


def test_a_rejected_pair_stays_out_of_the_queue_after_retraining(starter, store):
    train(store)
    top = hand(store)[0]
    action = {
        "uid": "1",
        "a": top[0],
        "b": top[1],
        "verdict": "unrelated",
        "author": "A",
        "note": "",
    }
    deliver(store, [action, action])
    deliver(store, [action])
    train(store)
    assert decisions.revision(store) == 1
    assert top not in hand(store)
    assert hand(store, "B", Queue.SECOND_OPINION) == [top]


def test_two_reviewers_are_dealt_different_cards(starter, store):
    train(store)
    mine, yours = hand(store, "A"), hand(store, "B")
    assert len(mine) == len(yours) > 0
    assert not set(mine) & set(yours)
    assert hand(store, "A") == mine


def test_starter_words_leave_the_ranking_when_a_real_dictionary_comes(starter, store):
    train(store)
    import_files(store, as_dictionary([north for north, _ in starter[:5]]), "sme")
    kept = {word.id for word in words.words(store, "sme")}
    assert len(kept) == 5
    assert set(ranking_in_use(store, "sme", "sms").a) <= kept


def test_new_words_are_ranked_unasked_and_old_scores_are_kept(starter, store):
    north, skolt = zip(*starter, strict=True)
    import_files(store, as_dictionary(north[1:]), "sme")
    import_files(store, as_dictionary(skolt), "sms")
    for edition in (north[1:], north):
        before = ranking_in_use(store, "sme", "sms")
        import_files(store, as_dictionary(edition), "sme")
        assert waiting(store)
        do_next(store, Lane.LONG)
    after = ranking_in_use(store, "sme", "sms")
    is_old = np.isin(after.a, before.a)
    assert np.array_equal(after.probability[is_old], before.probability)
    assert after.b[~is_old][0] == words.search(store, "sms", skolt[0].headword)[0]


def test_a_pruned_model_is_trained_again_on_the_decisions_that_it_had(starter, store):
    decide(store, starter[:12])
    first = train(store)
    expected = ranking_in_use(store, "sme", "sms")
    decide(store, starter[12:20])
    for _ in range(KEPT_WHOLE):
        train(store)
    assert not store.run_folder(first.id).exists()
    go_back_to(store, SAMI, SAMI.get(store, first.id))
    do_next(store, Lane.AWAITED)
    assert SAMI.active(store).metrics.decisions == 12
    assert model_name(store, SAMI, SAMI.active(store)).endswith(f"(the model of run {first.id})")
    assert ranking_in_use(store, "sme", "sms").probability == pytest.approx(expected.probability)
    assert not waiting(store)


def test_going_back_ranks_words_that_have_come_since(starter, store):
    north = [word for word, _ in starter]
    import_files(store, as_dictionary(north[1:]), "sme")
    first = train(store)
    import_files(store, as_dictionary(north), "sme")
    go_back_to(store, SAMI, first)
    do_next(store, Lane.AWAITED)
    assert SAMI.active(store).parent_id == first.id
    assert words.search(store, "sme", north[0].headword)[0] in ranking_in_use(store, "sme", "sms").a


def test_filters_narrow_the_candidates_and_find_pairs_that_were_never_suggested(starter, store):
    train(store)
    ranking = ranking_in_use(store, "sms", "sme")
    fish = starter[0][0]
    unranked = next(b for _, b in starter if b.id not in ranking.a[ranking.b == fish.id])
    decide(store, [(fish, unranked)], Verdict.LOAN)

    def found(**wanted):
        return browse(store, "sms", "sme", ranking, Filter(**wanted), limit=1000).candidates

    assert [(c.a, c.b, c.probability) for c in found(verdict="loan")] == [
        (unranked.id, fish.id, None)
    ]
    assert found(search="guolli")[0].a == unranked.id
    assert unranked.id not in [c.a for c in found(search="guolli", verdict=UNDECIDED)]
    verbs = found(pos="VERB", at_least=0.5)
    assert min(c.probability for c in verbs) >= 0.5
    assert fish.id not in [c.b for c in verbs]


def test_a_confirmed_pair_comes_first_for_its_word(starter, store):
    train(store)
    ranking, fish = ranking_in_use(store, "sme", "sms"), starter[0][0]
    unranked = next(b for _, b in starter if b.id not in ranking.b[ranking.a == fish.id])
    decide(store, [(fish, unranked)])
    found = browse(store, "sme", "sms", ranking, Filter(fish.headword), limit=1).candidates
    assert found[0].b == best_matches(store, fish.id, "sme", "sms")[0].b == unranked.id


def test_a_decision_never_changes_sides(starter, store):
    def sides():
        return {(x.a.id, x.b.id): x.held_out for x in gather(store, "sme", "sms").labels}

    decide(store, starter)
    before = sides()
    decide(store, zip(words.words(store, "est"), (a for a, _ in starter), strict=False))
    decide(store, starter[:50], Verdict.UNRELATED)
    after = gather(store, "sme", "sms").labels
    assert before.items() <= sides().items()
    assert is_held_out(after) == [label.held_out for label in after]
    assert 0.1 < sum(before.values()) / len(before) < 0.3


def test_a_model_that_was_gone_back_to_outlasts_new_meanings(starter, store, monkeypatch):
    first = train(store)
    decide(store, starter[:3])
    train(store)
    perform(store, GoBackToRun(SAMI, first.id))
    for revision in ("one more dictionary", "and another"):
        monkeypatch.setattr("kinword.cognates.ranking.space_revision", lambda _, r=revision: r)
        run = SAMI.queue_if_stale(store)
        do_next(store, Lane.AWAITED)
        name = model_name(store, SAMI, SAMI.active(store))
        assert name == f"Run {run.id} (the model of run {first.id})"


def test_a_chosen_model_ranks_the_cards_and_goes_on_learning(starter, store):
    svm = RankingJob.of("sme", "sms", "svm")
    decide(store, starter[:20])
    chosen = perform(store, UseModel(svm))
    assert job_in_use(store, "sms", "sme") == SAMI
    do_next(store, Lane.AWAITED)
    assert job_in_use(store, "sms", "sme") == svm
    assert hand(store)
    decide(store, starter[20:30])
    queue_due_rankings(store)
    assert svm.latest(store).is_unfinished
    perform(store, chosen.undo)
    assert job_in_use(store, "sme", "sms") == SAMI
