"""The two pretrained encoders: which model each is, and finding or downloading its files.

An environment variable can name a folder with a copy of the files, or turn the encoder off with
"none". Nothing here imports torch, and only `download` uses the network.
"""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from core.errors import KinwordError
from core.progress import Steps
from core.text.hub import download_snapshot

BERT_FILES = ("config.json", "tokenizer.json", "model.safetensors")

_LANGUAGES = """
    ara bul cat ces dan deu ell eng est fas fin fra glg guj heb hin hrv hun hye ind ita jpn kat kor
    kur lav lit mar mkd mon msa mya nld nno nob nor pol por ron rus slk slv spa sqi srp swe tha tur
    ukr urd vie zho
"""
ENCODER_LANGUAGES = frozenset(_LANGUAGES.split())
"""The languages that the default multilingual encoder was trained on."""


@dataclass(frozen=True, slots=True)
class PretrainedEncoder:
    """A BERT on Hugging Face, pinned to the commit `revision` and its files' SHA-256.

    If it is `replaceable`, `variable` may also name another model there, which is not pinned.
    """

    default: str
    revision: str
    variable: str
    needed_by: str
    megabytes: int
    checksums: Mapping[str, str]
    replaceable: bool = False

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(self.checksums)

    @property
    def description(self) -> str:
        return f"the encoder {self.name}" + f" ({self.megabytes} MB)" * (self.name == self.default)

    @property
    def awaits_download(self) -> bool:
        return not (self.is_off or self._is_local or self.folder())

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
        """The folder, or an error with the remedy. This never downloads."""
        if folder := self.folder():
            return folder
        if self.is_off:
            raise KinwordError(f"{self.needed_by}. Unset {self.variable}, which turns it off.")
        if self._is_local:
            raise KinwordError(
                f"{self.variable} names {self.name}, which must hold {', '.join(BERT_FILES)}. "
                "It is not a whole copy of the encoder."
            )
        raise KinwordError(f"{self.needed_by}. Open the page that uses it, which downloads it.")

    def download(self) -> Steps[Path]:
        """Like `require`, but fetches the files if they are not on this machine."""
        if not self.awaits_download:
            return self.require()
        checksums = self.checksums if self._commit else dict.fromkeys(self.files, "")
        try:
            return (yield from download_snapshot(self.name, self._commit, checksums))
        except OSError as error:
            raise KinwordError(
                f"The encoder {self.name} could not be downloaded from Hugging Face. Check the "
                f"connection and the free disk space, or copy its files {', '.join(self.files)} "
                f"to a folder and name that in {self.variable}."
            ) from error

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


def _holds(folder: Path, files: tuple[str, ...]) -> bool:
    return all((folder / file).is_file() for file in files)


MEANING_ENCODER = PretrainedEncoder(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    variable="KINWORD_ENCODER",
    needed_by="Meanings need the encoder",
    megabytes=480,
    checksums={
        "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        "tokenizer.json": "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
    replaceable=True,
)
ORDERING_ENCODER = PretrainedEncoder(
    "sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    variable="KINWORD_SENTENCE_ENCODER",
    needed_by="Ordering needs its encoder",
    megabytes=90,
    checksums={
        "config.json": "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        "modules.json": "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf",
        "sentence_bert_config.json": (
            "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"
        ),
        "1_Pooling/config.json": "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23",
        "tokenizer_config.json": "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b",
        "tokenizer.json": "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        "model.safetensors": "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
)
