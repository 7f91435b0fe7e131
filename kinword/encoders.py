"""Getting an encoder, which happens only for a page or command that needs it."""

from dataclasses import dataclass
from pathlib import Path

from core.progress import Steps
from core.text.encoders import MEANING_ENCODER, ORDERING_ENCODER, PretrainedEncoder
from db.store import Store
from kinword.jobs import Job, Lane, Outcome, Run

_ENCODERS = {"meanings": MEANING_ENCODER, "ordering": ORDERING_ENCODER}


@dataclass(frozen=True, slots=True)
class EncoderInputs:
    """A finished run is stale, and so is done again, once its files have gone."""

    name: str
    is_present: bool


@dataclass(frozen=True)
class EncoderJob(Job[None, EncoderInputs, None, None]):
    """Download the encoder for "meanings" or for "ordering". Only pages queue this."""

    purpose: str

    kind = "encoder"
    name = "Encoder download"
    lane = Lane.DOWNLOAD

    @property
    def encoder(self) -> PretrainedEncoder:
        return _ENCODERS[self.purpose]

    def inputs(self, store: Store) -> EncoderInputs:
        return EncoderInputs(self.encoder.name, bool(self.encoder.folder()))

    def is_needed(self, store: Store) -> bool:
        return self.encoder.awaits_download

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        yield from self.encoder.download()
        return Outcome(f"Downloaded {self.encoder.description}.", inputs=self.inputs(store))
