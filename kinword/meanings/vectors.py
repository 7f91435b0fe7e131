"""The store's one meaning space, which the cognate ranker and the Meanings page share."""

from collections.abc import Sequence

from core.lexicon.entries import Word
from core.meanings.senses import SenseVectors, embed_senses
from db.store import Store
from kinword.meanings.encoder import encoder_folder, encoder_name, load_encoder


def space_revision(store: Store) -> str:
    """Changes whenever the same words would get other vectors. Empty without the encoder."""
    return encoder_name() if encoder_folder() else ""


def sense_vectors(store: Store, words: Sequence[Word]) -> SenseVectors | None:
    """Vectors for the words of one language, or None without the encoder. Never downloads."""
    encoder = load_encoder()
    return embed_senses(words, encoder.encode) if encoder else None
