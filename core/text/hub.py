"""Finding a pretrained model's files in Hugging Face's cache, and downloading them."""

from collections.abc import Sequence
from pathlib import Path

from core.errors import KinwordError

_PATIENCE_SECONDS = 8


def holds(folder: Path, files: Sequence[str]) -> bool:
    return all((folder / file).is_file() for file in files)


def cached_model(name: str, files: Sequence[str]) -> Path | None:
    """The model's folder, if all its files are on this machine. Never uses the network."""
    from huggingface_hub import try_to_load_from_cache

    try:
        path = try_to_load_from_cache(name, files[0])
    except ValueError:
        return None
    return Path(path).parent if isinstance(path, str) and holds(Path(path).parent, files) else None


def download_model(name: str, files: Sequence[str], *, variable: str) -> Path:
    """The model's folder. `variable` is the setting with which users name a copy of their own."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # A download from an unreachable hub retries for minutes. This asks only once.
        get_hf_file_metadata(hf_hub_url(name, files[0]), timeout=_PATIENCE_SECONDS)
        paths = [hf_hub_download(name, file) for file in files]
    except Exception as error:  # The client's errors share no base class.
        raise KinwordError(
            f"The encoder {name} could not be downloaded from Hugging Face. Check the connection, "
            f"or copy its files {', '.join(files)} to a folder and name that in {variable}."
        ) from error
    return Path(paths[0]).parent
