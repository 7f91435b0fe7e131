"""Finding and downloading the multilingual encoder that `KINWORD_ENCODER` names."""

import os
import threading
from functools import cache
from pathlib import Path

from core.errors import KinwordError
from core.meanings.encoder import FILES, Encoder
from core.meanings.network import Network

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NO_ENCODER = "none"
MISSING = "The encoder is not on this machine. Get it with `kinword meanings build`."

_PATIENCE_SECONDS = 8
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
    folder = Path(name) if Path(name).is_dir() else _cached_folder(name)
    return folder if folder and all((folder / file).is_file() for file in FILES) else None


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
    _download(name)


def _download(name: str) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download from an unreachable hub retries for minutes. This asks only once.
        get_hf_file_metadata(hf_hub_url(name, FILES[0]), timeout=_PATIENCE_SECONDS)
        for file in FILES:
            hf_hub_download(name, file)
    except Exception as error:  # The client's errors share no base class.
        raise KinwordError(
            f"The encoder {name} could not be downloaded from Hugging Face. Check the connection, "
            f"or copy its files {', '.join(FILES)} to a folder and name that in KINWORD_ENCODER."
        ) from error


def _cached_folder(name: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    try:
        path = try_to_load_from_cache(name, FILES[-1])
    except ValueError:
        return None
    return Path(path).parent if isinstance(path, str) else None


@cache
def _load(folder: Path) -> Encoder:
    return Encoder.load(folder)


_network = cache(Network.load)
