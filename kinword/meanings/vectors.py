"""The store's one meaning space, which the cognate ranker and the Meanings page share."""

from collections.abc import Sequence

from core.errors import KinwordError
from core.lexicon.entries import Word
from core.meanings.reduction import unreduced
from core.meanings.senses import SenseVectors
from core.meanings.space import Space
from core.text.bert import ENCODER_MISSING, token_embeddings
from core.text.encoders import MEANING_ENCODER
from db.store import Store
from kinword.meanings.building import SpaceJob
from kinword.meanings.encoding import CachedEncoder


def space_revision(store: Store) -> str:
    """Changes whenever the same words would get other vectors. Empty if there are none."""
    run = SpaceJob().active(store)
    return f"run {run.id}" if run else MEANING_ENCODER.available_name()


def current_space(store: Store) -> Space | None:
    """Until a run has built the space, the encoder's token embeddings serve as they are."""
    if run := SpaceJob().active(store):
        return SpaceJob().result(store, run)
    if not MEANING_ENCODER.available_name():
        return None
    width = token_embeddings().table.shape[1]
    return Space(width, tokens=unreduced(token_embeddings().table[:0], width))


def required_space(store: Store) -> Space:
    if (space := current_space(store)) is None:
        raise KinwordError(ENCODER_MISSING)
    return space


def sense_vectors(store: Store, words: Sequence[Word]) -> SenseVectors | None:
    """Vectors for the words of one language, or None without the encoder. Never downloads."""
    space = current_space(store)
    return space.senses(words, CachedEncoder(store)) if space else None
