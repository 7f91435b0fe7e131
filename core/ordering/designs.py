"""The ordering models that can be trained, and which of them Kinword ships."""

from dataclasses import dataclass
from pathlib import Path

MOST_SENTENCES = 100


@dataclass(frozen=True, slots=True)
class Design:
    """`network` is imported on first use, since it needs torch."""

    title: str
    network: str


DESIGNS = {
    "linker": Design("Linker", "core.ordering.linker:Linker"),
    "scnn": Design("S-CNN", "core.ordering.baselines.siamese:SiameseCnn"),
    "sbilstm": Design("S-BiLSTM", "core.ordering.baselines.siamese:SiameseLstm"),
    "posnet": Design("POS-NET", "core.ordering.baselines.positional:PositionalNet"),
    "pointer": Design("POINTER-NET", "core.ordering.baselines.pointer:PointerNet"),
}
SHIPPED = {
    name: Path(__file__).parent / "weights" / f"{name}.safetensors" for name in ("linker", "scnn")
}
