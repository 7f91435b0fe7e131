"""Finding and downloading the multilingual encoder that `KINWORD_ENCODER` names."""

import os
import threading
from functools import cache
from pathlib import Path

from core.errors import KinwordError
from core.text.bert import Network
from core.text.hub import cached_model, download_model, holds
from core.text.token_embeddings import FILES, Encoder

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NO_ENCODER = "none"
MISSING = "The encoder is not on this machine. Get it with `kinword meanings build`."

_loading = threading.Lock()


def encoder_name() -> str:
    """A model's name on Hugging Face, a folder that holds its files, or "none"."""
    return os.environ.get("KINWORD_ENCODER") or DEFAULT_ENCODER


def encoder_is_off() -> bool:
    return encoder_name().lower() == NO_ENCODER


def encoder_folder() -> Path | None:
    """Where the encoder is on this machine, if it is. Never uses the network."""
    name = encoder_name()
    if encoder_is_off():
        return None
    if Path(name).is_dir():
        return Path(name) if holds(Path(name), FILES) else None
    return cached_model(name, FILES)


def encoder_in_use() -> str:
    """The encoder's name if it is on this machine, or else nothing."""
    return encoder_name() if encoder_folder() else ""


def load_encoder() -> Encoder | None:
    folder = encoder_folder()
    with _loading:
        return _load(folder) if folder else None


def load_network() -> Network:
    return _network(loaded_encoder())


def loaded_encoder() -> Encoder:
    encoder = load_encoder()
    if encoder is None:
        raise KinwordError(MISSING)
    return encoder


def ensure_encoder() -> bool:
    """Download the encoder if it is wanted and missing, and say whether it is now here."""
    try:
        require_encoder()
    except KinwordError:
        return False
    return True


def require_encoder() -> None:
    """Download the encoder if it is missing, or say why that cannot be done."""
    name = encoder_name()
    if encoder_folder():
        return
    if encoder_is_off():
        raise KinwordError("Meanings need the encoder. Unset KINWORD_ENCODER, which turns it off.")
    if Path(name).is_dir() or Path(name).is_absolute():
        raise KinwordError(f"KINWORD_ENCODER names {name}, which must hold {', '.join(FILES)}.")
    download_model(name, FILES, variable="KINWORD_ENCODER")


@cache
def _load(folder: Path) -> Encoder:
    return Encoder.load(folder)


_network = cache(Network.load)
