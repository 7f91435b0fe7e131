"""What an etymon's members predict: those that it lacks, and which of them do not follow."""

from dataclasses import replace

import streamlit as st

from core.etymology.etymon import Etymon, Member, ProtoForm
from core.forms.projector import FEWEST_PAIRS
from core.lexicon.languages import language_name
from kinword.etymology.actions import SaveEtymon
from kinword.etymology.etymons import etymons
from kinword.forms import etymon_predictions
from kinword.forms.etymon_predictions import PredictedMember
from kinword.jobs import State, job_of
from kinword.jobs.actions import StartRun
from pages.widgets.etymology.word_search import described
from pages.widgets.review.pair_table import named
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.session import reviewer_if_named, store
from pages.widgets.shared.text import plain


def flag_irregular(etymon: Etymon) -> None:
    etymon_predictions.keep_trained(store())
    for word, expected in etymon_predictions.irregular_reflexes(store(), etymon):
        message = f"{named(word)} does not follow from the rest, which would give *{expected}."
        st.warning(plain(message), icon=":material/flag:")


def show_predictions(etymon: Etymon) -> None:
    runs = etymon_predictions.keep_trained(store())
    unfinished = [run for run in runs if run.is_unfinished]
    for run in unfinished[:1] or runs:
        show_run(run)
        if run.state in (State.FAILED, State.CANCELLED):
            job = job_of(run)
            action_button(f"Train again ({plain(job.title)})", StartRun(job), type="tertiary")
    members = etymon_predictions.predicted_members(store(), etymon)
    for member in members:
        _show_member(etymon, member)
    lead = "" if members or unfinished else "There is nothing to predict. "
    st.caption(
        f"{lead}A language or a proto-level is predicted once {FEWEST_PAIRS} etymons have it. "
        "A percentage says how the word would be spelt, not that it exists."
    )


def _show_member(etymon: Etymon, member: PredictedMember) -> None:
    level, (form, probability) = member.level, member.best
    name = language_name(member.job.language) if level is None else level or "Proto-form"
    heading, forms = st.columns([1, 4], vertical_alignment="center")
    heading.markdown(f"**{plain(name)}**")
    with forms:
        if level is not None:
            proto_forms = (*etymon.proto_forms, ProtoForm(f"*{form}", level))
            _offer(f"*{form}", probability, replace(etymon, proto_forms=proto_forms), level)
        elif all(word.spelling != form for word, _ in member.matches):
            st.markdown(f"{plain(f'*{form}')} :gray[· {probability:.0%}]")
        for word, own in member.matches:
            members = (*etymon.members, Member(word))
            other = etymons(store()).with_reflexes([word.id])
            where = f", in etymon {other.number}" if other else ", in the dictionary"
            _offer(described(word) + where, own, replace(etymon, members=members), word.id)


def _offer(text: str, probability: float, extended: Etymon, key: object) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{plain(text)} :gray[· {probability:.0%}]", width="content")
        action_button(
            "Add",
            SaveEtymon(extended),
            key=f"predicted_{extended.number}_{key!r}",
            type="tertiary",
            icon=":material/add:",
            disabled=not reviewer_if_named(),
        )
