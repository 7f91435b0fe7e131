"""What the meaning space is built from, how it is built, and its vectors for download."""

from collections.abc import Sequence

import streamlit as st

from core.io.files import File
from core.lexicon.languages import language_name
from core.meanings.recipe import TITLES, Step
from core.text.encoders import MEANING_ENCODER
from kinword import catalogue
from kinword.catalogue.installing import DownloadJob
from kinword.jobs.actions import StartRun
from kinword.meanings import building, resources
from kinword.meanings.actions import AddResource, DiscardResource, RemoveResource, SwapResources
from kinword.meanings.building import GlossEncodingJob, GlossEncodingSettings, SpaceJob
from kinword.meanings.search import word2vec_lines
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, with_commands


def explain_missing_encoder() -> None:
    if MEANING_ENCODER.is_off:
        remedy = "It is turned off: start Kinword without KINWORD_ENCODER=none."
    else:
        remedy = f"The folder in KINWORD_ENCODER must hold {', '.join(MEANING_ENCODER.files)}."
    meanwhile = "Meanwhile, cognates are ranked by spelling and shared glosses."
    st.info(plain(f"Meanings need the multilingual encoder. {remedy} {meanwhile}"))


def show_sources(languages: Sequence[str]) -> None:
    steps, files = st.columns(2, gap="large")
    with steps:
        st.subheader("How the vectors are built")
        if (run := SpaceJob().active(store())) and run.inputs:
            _show_steps(run, run.inputs)
            _offer_vectors(languages)
        else:
            st.caption("They have not been built yet.")
            action_button("Build them", StartRun(SpaceJob()))
    with files:
        st.subheader("Treebanks and vector files")
        _list_resources()
        _offer_treebanks(languages)
        _offer_upload()


def _show_steps(run: building.SpaceRun, inputs: building.SpaceInputs) -> None:
    st.caption(with_commands(run.message))
    used = inputs.steps
    if Step.NETWORK not in used and inputs.encoder:
        action_button(
            "Read every gloss with the whole encoder",
            StartRun(GlossEncodingJob(), GlossEncodingSettings(asked=True)),
            help="Takes some minutes. It helps where no dictionary joins two languages of glosses, "
            "and with descriptions in a language that no gloss is in.",
        )

    def as_ticked(action: StartRun) -> StartRun:
        ticked = {step: st.session_state[f"{step}_{run.id}"] for step in TITLES}
        changed = {step: on for step, on in ticked.items() if on != (step in used)}
        return StartRun(action.job, building.SpaceSettings(inputs.choices | changed))

    with st.expander("Steps"), st.form(f"steps_{run.id}", border=False):
        for step, title in TITLES.items():
            st.checkbox(title, step in used, key=f"{step}_{run.id}")
        defaults = StartRun(SpaceJob(), building.SpaceSettings({}))
        action_button("Build again", defaults, complete=as_ticked, in_form=True)
        action_button("Build with the defaults", defaults, in_form=True)


def _offer_vectors(languages: Sequence[str]) -> None:
    own_store = store()
    codes = sorted(languages, key=language_name)
    code = st.selectbox("Vectors of", codes, format_func=language_name)
    st.download_button(
        "Download in word2vec text format",
        lambda: "".join(word2vec_lines(own_store, code)),
        f"{code}.vec",
        on_click="ignore",
    )


def _list_resources() -> None:
    st.caption(
        "A treebank tells sentiment the lemmas of word forms. A word2vec or fastText file takes "
        "the encoder's place for the glosses in its language."
    )
    for one in resources.added(store()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(one.description)
            action_button("Remove", RemoveResource(set_aside=(one.id,)), key=f"remove_{one.id}")
    if set_aside := resources.added(store(), set_aside=True):
        with st.expander("Removed and replaced files"):
            for one in set_aside:
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(one.description)
                    action_button("Bring back", SwapResources((one.id,)), key=f"back_{one.id}")
                    action_button("Delete for good", DiscardResource(one), key=f"delete_{one.id}")


def _offer_treebanks(languages: Sequence[str]) -> None:
    added = {one.name for one in resources.added(store())}
    for data_set in catalogue.data_sets("treebank"):
        names = {file.path.rpartition("/")[2] for file in data_set.files}
        if data_set.languages[0] in languages and not names & added:
            job, label = DownloadJob(data_set.name), f"Download: {data_set.title}"
            credit = plain(f"{data_set.credit}. Licence: {data_set.licence}.")
            action_button(label, StartRun(job), help=credit)
            show_run(job.latest(store()))


def _offer_upload() -> None:
    def as_typed(_: AddResource) -> AddResource:
        upload = st.session_state.resource_file
        file = File(upload.name, upload.getvalue()) if upload else None
        return AddResource(st.session_state.resource_language, file)

    with st.form("upload"):
        suffixes = ["conllu", "vec", "txt", "gz"]
        st.file_uploader("A .conllu, .vec or .txt file", suffixes, key="resource_file")
        hint = "A code or a name: myv, Finnish"
        st.text_input("Its language", placeholder=hint, key="resource_language")
        action_button("Add", AddResource(), complete=as_typed, in_form=True)
