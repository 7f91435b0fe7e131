"""Ordering: try the sentence-ordering models, and train one on a newsroom's own articles."""

import streamlit as st

from core.errors import KinwordError, Problem
from core.io.encodings import UnknownEncodingError
from core.io.files import File
from core.io.limits import MEGABYTE
from core.ordering.archive import MOST_BYTES, SUFFIXES, Article, paragraphs_of, read_archive
from core.ordering.lists import read_typed
from core.ordering.orderer import DESIGNS
from kinword import catalogue
from kinword.jobs import State
from kinword.jobs.actions import StartRun
from kinword.ordering import archives, loading
from kinword.ordering.models import OfferedModel, OrderingJob, OrderingMetrics, offers
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.encoders import await_encoder
from pages.widgets.shared.progress import show_run
from pages.widgets.shared.selection import url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_fault, show_problems
from pages.widgets.shared.uploads import ask_encoding

UPLOAD = "upload"
EXAMPLE = """This was the largest monthly rise since January.
Consumer prices rose by 0.8% in March.
However, the price of fuel fell.
Food and rents contributed most to the increase."""


def show_demo(offered: list[OfferedModel]) -> None:
    titles = {offer.name: offer.title for offer in offered}
    name = url_choice("Model", list(titles), key="orderer", name=titles.__getitem__)
    typed = st.text_area("Sentences, one on each line", EXAMPLE, height=130)
    is_awaited = await_encoder("ordering", "Trying a model")
    if st.button("Put in order", disabled=is_awaited):
        sentences = read_typed(typed)
        with st.spinner("Loading the model"):
            load = loading.begin_loading(store(), name)
            if load.exception():
                loading.forget(store(), name)
        rows = enumerate(load.result().order(sentences), start=1)
        st.markdown("\n".join(f"{place}. {plain(sentences[row])}" for place, row in rows))


def show_training() -> None:
    corpora = {found.name: found.title for found in catalogue.data_sets(archives.CORPUS_KIND)}
    sources = {UPLOAD: "Your own archive"} | corpora
    source = url_choice("Learn from", list(sources), key="source", name=sources.__getitem__)
    examples = uploaded_articles() if source == UPLOAD else source
    design = url_choice("Design", list(DESIGNS), key="design", name=lambda d: DESIGNS[d].title)
    tune = st.checkbox("Fine-tune the encoder too", help="More accurate, and much slower.")
    job = OrderingJob(design)
    action_button(
        "Train",
        StartRun(job),
        complete=lambda _: StartRun(job, job.settings_for(store(), examples, tune_encoder=tune)),
        type="primary",
        disabled=not examples,
    )
    for run in OrderingJob.all_runs(store(), states=[State.QUEUED, State.RUNNING]):
        show_run(run)
    for run in OrderingJob.all_runs(store(), limit=1):
        if run.state is State.FAILED:
            show_run(run)


def uploaded_articles() -> list[Article]:
    uploads = st.file_uploader(
        "Published articles in English",
        type=SUFFIXES,
        accept_multiple_files=True,
        max_upload_size=MOST_BYTES // MEGABYTE,
        help="A file for each article, a zip of them, or one text with [EOF] between articles.",
    )
    if not uploads:
        return []
    try:
        articles, problems = read_uploads(uploads)
    except KinwordError as error:
        show_fault(error)
        return []
    paragraphs = paragraphs_of(articles)
    st.caption(
        f"Articles: {len(articles):,}. Paragraphs of two or more sentences: {len(paragraphs):,}."
    )
    show_problems(problems)
    if paragraphs:
        with st.expander("The first paragraph, as it was read"):
            st.text("\n".join(paragraphs[0]))
    return articles


def read_uploads(uploads: list) -> tuple[list[Article], list[Problem]]:
    ids = tuple(upload.file_id for upload in uploads)
    try:
        return read_once(ids, "", uploads)
    except UnknownEncodingError as question:
        encoding = ask_encoding(question, ids[0])
        return read_once(ids, encoding, uploads) if encoding else ([], [])


@st.cache_resource(max_entries=2, show_spinner="Reading the articles")
def read_once(
    ids: tuple[str, ...], encoding: str, _uploads: list
) -> tuple[list[Article], list[Problem]]:
    return read_archive((File(upload.name, upload.getvalue()) for upload in _uploads), encoding)


def shipped_tau(metrics: OrderingMetrics) -> str:
    tau = metrics.shipped_tau
    return "It learned from these" if tau is None else f"{tau:.2f}"


def show_trained(offered: list[OfferedModel]) -> None:
    rows = [
        {
            "Model": offer.title,
            "Name in commands": offer.name,
            "Paragraphs": f"{run.inputs.paragraphs:,}",
            "Kendall's tau": f"{run.metrics.tau:.2f}",
            "Shipped Linker's tau": shipped_tau(run.metrics),
            "Wholly right (PMR)": f"{run.metrics.pmr:.0%}",
            "In place (PAcc)": f"{run.metrics.pacc:.0%}",
        }
        for offer in offered
        if (run := offer.run) and run.inputs and run.metrics
    ]
    if rows:
        st.header("Your models")
        st.caption(
            "Measured on a fifth of the articles, kept out of training. Choose one on Compare."
        )
        st.table(rows, hide_index=True, border="horizontal")


st.caption("The thesis planner asks one of these models which of two sentences should come first.")
models = offers(store())
demo, training = st.columns(2, gap="large")
with training:
    st.header("Train a model")
    show_training()
show_trained(models)
with demo:
    st.header("Try a model")
    show_demo(models)
