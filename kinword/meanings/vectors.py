"""The store's one meaning space, which the cognate ranker and the Meanings page share."""

from collections.abc import Sequence
from functools import lru_cache

from core.errors import KinwordError
from core.io.weights import if_damaged
from core.lexicon.entries import Word
from core.meanings.reduction import unreduced
from core.meanings.senses import SenseVectors
from core.meanings.space import Space
from db import runs
from db.runs import Run
from db.store import Store
from kinword.meanings.encoder import MISSING, encoder_in_use, loaded_encoder
from kinword.meanings.reader import StoreReader

KIND = "meanings"
SPACE_FILE = "space.safetensors"


def space_run(store: Store) -> Run | None:
    """The run whose space is in use. A space is of no use with another encoder."""
    run = runs.active(store, KIND, "")
    usable = run and SPACE_FILE in run.files and run.inputs["encoder"] == encoder_in_use()
    return run if usable else None


def space_revision(store: Store) -> str:
    """Changes whenever the same words would get other vectors. Empty if there are none."""
    run = space_run(store)
    return f"run {run.id}" if run else encoder_in_use()


def current_space(store: Store) -> Space | None:
    """Until a run has built the space, the encoder's token embeddings serve as they are."""
    if run := space_run(store):
        return _loaded(store, run.id)
    if not encoder_in_use():
        return None
    width = loaded_encoder().table.shape[1]
    return Space(width, tokens=unreduced(loaded_encoder().table[:0], width))


def required_space(store: Store) -> Space:
    space = current_space(store)
    if space is None:
        raise KinwordError(MISSING)
    return space


def sense_vectors(store: Store, words: Sequence[Word]) -> SenseVectors | None:
    """Vectors for the words of one language, or None without the encoder. Never downloads."""
    space = current_space(store)
    return space.senses(words, StoreReader(store)) if space else None


@lru_cache(maxsize=1)
def _loaded(store: Store, run_id: int) -> Space:
    with if_damaged(
        f"The meaning vectors of run {run_id} are missing or damaged. Build them again "
        "on the Meanings page or with `kinword meanings build`."
    ):
        return Space.load(store.run_folder(run_id) / SPACE_FILE)
