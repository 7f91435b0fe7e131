"""What the meaning space is built from, how it is built, and its vectors for download."""

from collections.abc import Sequence

import streamlit as st

from core.io.files import File
from core.lexicon.languages import language_name
from core.meanings.recipe import TITLES, Step
from core.text.encoders import MEANING_ENCODER
from kinword import catalogue
from kinword.catalogue.installing import DownloadJob
from kinword.meanings import building, resources
from kinword.meanings.building import GlossEncodingJob, GlossEncodingSettings, SpaceJob
from kinword.meanings.search import word2vec_lines
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_UNITS = {"treebank": "treebank of {:,} sentences", "vectors": "vectors for {:,} words"}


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
            st.button("Build them", on_click=_build)
    with files:
        st.subheader("Treebanks and vector files")
        _list_resources()
        _offer_treebanks(languages)
        _offer_upload()


def _build(choices: building.StepChoices | None = None) -> None:
    SpaceJob().request(store(), building.SpaceSettings(choices))


def _show_steps(run: building.SpaceRun, inputs: building.SpaceInputs) -> None:
    st.caption(plain(run.message))
    used = inputs.steps
    if Step.NETWORK not in used and inputs.encoder:
        st.button(
            "Read every gloss with the whole encoder",
            help="Takes some minutes. It helps where no dictionary joins two languages of glosses, "
            "and with descriptions in a language that no gloss is in.",
            on_click=lambda: GlossEncodingJob().request(store(), GlossEncodingSettings(asked=True)),
        )
    with st.expander("Steps"), st.form(f"steps_{run.id}", border=False):
        ticked = {step: st.checkbox(title, step in used) for step, title in TITLES.items()}
        if st.form_submit_button("Build again"):
            changed = {step: on for step, on in ticked.items() if on != (step in used)}
            _build(SpaceJob().chosen_steps(store()) | changed)
            st.rerun()
        if st.form_submit_button("Build with the defaults"):
            _build({})
            st.rerun()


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
        about, removing = st.columns([4, 1], vertical_alignment="center")
        size = _UNITS[one.kind].format(one.size)
        about.text(f"{one.name}: {language_name(one.language)} {size}")
        key = f"remove_{one.kind}_{one.language}_{one.name}"
        removing.button("Remove", key=key, on_click=resources.remove, args=(store(), one))


def _offer_treebanks(languages: Sequence[str]) -> None:
    added = {one.name for one in resources.added(store())}
    for data_set in catalogue.data_sets("treebank"):
        names = {file.path.rpartition("/")[2] for file in data_set.files}
        if data_set.languages[0] in languages and not names & added:
            job, label = DownloadJob(data_set.name), f"Download: {data_set.title}"
            credit = plain(f"{data_set.credit}. Licence: {data_set.licence}.")
            st.button(label, help=credit, on_click=job.request, args=(store(),))
            show_run(job.latest(store()))


def _offer_upload() -> None:
    with st.form("upload"):
        upload = st.file_uploader("A .conllu, .vec or .txt file", ["conllu", "vec", "txt", "gz"])
        language = st.text_input("Its language", placeholder="A code or a name: myv, Finnish")
        if st.form_submit_button("Add") and upload:
            with st.spinner("Reading the file"):
                if upload.name.lower().removesuffix(".gz").endswith(".conllu"):
                    [file] = File(upload.name, upload.getvalue()).unpacked()
                    resources.add_treebank(store(), language, file)
                else:
                    resources.add_vectors(store(), language, upload.name, upload)
            st.rerun()
