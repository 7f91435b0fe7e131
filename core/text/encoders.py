"""The two pretrained encoders: which model each is, and finding or downloading its files.

An environment variable can name a folder with a copy of the files, or turn the encoder off with
"none". Nothing here imports torch, and only `require` and `ensure` use the network.
"""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from core.errors import KinwordError

BERT_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TIMEOUT_SECONDS = 8

_LANGUAGES = """
    ara bul cat ces dan deu ell eng est fas fin fra glg guj heb hin hrv hun hye ind ita jpn kat kor
    kur lav lit mar mkd mon msa mya nld nno nob nor pol por ron rus slk slv spa sqi srp swe tha tur
    ukr urd vie zho
"""
ENCODER_LANGUAGES = frozenset(_LANGUAGES.split())
"""The languages that the default multilingual encoder was trained on."""


@dataclass(frozen=True, slots=True)
class PretrainedEncoder:
    """A BERT on Hugging Face, pinned to the commit `revision`.

    If it is `replaceable`, `variable` may also name another model there, which is not pinned.
    """

    default: str
    revision: str
    variable: str
    needed_by: str
    files: tuple[str, ...] = BERT_FILES
    replaceable: bool = False

    @property
    def pinned(self) -> str:
        """The default model as name@revision, for a `WeightsSpec`."""
        return f"{self.default}@{self.revision}"

    @property
    def name(self) -> str:
        """As configured: a model's name, a folder, or "none"."""
        return os.environ.get(self.variable) or self.default

    @property
    def is_off(self) -> bool:
        return self.name.lower() == "none"

    def folder(self) -> Path | None:
        """Where its files are, if all are on this machine."""
        if self.is_off:
            return None
        if self._is_local:
            return Path(self.name) if _holds(Path(self.name), BERT_FILES) else None
        from huggingface_hub import try_to_load_from_cache

        try:
            path = try_to_load_from_cache(self.name, self.files[0], revision=self._commit)
        except ValueError:
            return None
        folder = Path(path).parent if isinstance(path, str) else None
        return folder if folder and _holds(folder, self.files) else None

    def available_name(self) -> str:
        """`name` if the files are on this machine, or else empty."""
        return self.name if self.folder() else ""

    def identity(self) -> str:
        """The model in use as name@revision. A user's folder has only its name, and none is ""."""
        if (folder := self.folder()) is None:
            return ""
        return self.name if self._is_local else f"{self.name}@{folder.name}"

    def require(self) -> Path:
        """The folder, downloaded if need be. Raises an error with the remedy if that fails."""
        if folder := self.folder():
            return folder
        if self.is_off:
            raise KinwordError(f"{self.needed_by}. Unset {self.variable}, which turns it off.")
        if self._is_local:
            raise KinwordError(
                f"{self.variable} names {self.name}, which must hold {', '.join(BERT_FILES)}. "
                "It is not a whole copy of the encoder."
            )
        return self._download()

    def ensure(self) -> bool:
        """Like `require`, but returns whether the encoder is there instead of raising."""
        try:
            return bool(self.require())
        except KinwordError:
            return False

    def refuse_unless_bert(self, folder: Path) -> None:
        """Other architectures, such as RoBERTa, have like arrays but would give wrong vectors."""
        try:
            config = json.loads((folder / "config.json").read_text("utf-8"))
            architecture = config["model_type"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged(folder) from error
        if architecture != "bert":
            raise KinwordError(
                f'The encoder {self.name} is of the type "{architecture}", but Kinword can run '
                f"only a BERT. Unset {self.variable}, or name a BERT in it."
            )

    def damaged(self, folder: Path) -> KinwordError:
        return KinwordError(
            f"The encoder in {folder} is damaged or is not a BERT-like model. "
            f"Delete the folder and download it again, or change {self.variable}."
        )

    @property
    def _is_local(self) -> bool:
        path = Path(self.name)
        is_on_hub = self.replaceable or self.name == self.default
        return path.is_dir() or path.is_absolute() or not is_on_hub

    @property
    def _commit(self) -> str | None:
        return self.revision if self.name == self.default else None

    def _download(self) -> Path:
        from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

        try:
            # A download from an unreachable hub retries for minutes. This asks only once.
            url = hf_hub_url(self.name, self.files[0], revision=self._commit)
            get_hf_file_metadata(url, timeout=_TIMEOUT_SECONDS)
            paths = [hf_hub_download(self.name, file, revision=self._commit) for file in self.files]
        except Exception as error:  # The client's errors share no base class.
            raise KinwordError(
                f"The encoder {self.name} could not be downloaded from Hugging Face. Check the "
                f"connection, or copy its files {', '.join(self.files)} to a folder and name that "
                f"in {self.variable}."
            ) from error
        return Path(paths[0]).parent


def _holds(folder: Path, files: tuple[str, ...]) -> bool:
    return all((folder / file).is_file() for file in files)


MEANING_ENCODER = PretrainedEncoder(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    variable="KINWORD_ENCODER",
    needed_by="Meanings need the encoder",
    replaceable=True,
)
ORDERING_ENCODER = PretrainedEncoder(
    "sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    variable="KINWORD_SENTENCE_ENCODER",
    needed_by="Ordering needs its encoder",
    files=(
        *BERT_FILES,
        *("modules.json", "sentence_bert_config.json", "1_Pooling/config.json"),
        "tokenizer_config.json",
    ),
)
