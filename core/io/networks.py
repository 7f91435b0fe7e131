"""What all torch models share: where they train, and their weights files."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from core.io.files import written_aside
from core.io.weights import reading_model


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def write_weights(path: Path, tensors: Mapping[str, Tensor], notes: Mapping[str, Any]) -> None:
    """Store the tensors at half precision, with notes that JSON can hold."""
    halved = {name: tensor.detach().cpu().half().contiguous() for name, tensor in tensors.items()}
    with written_aside(path) as draft:
        save_file(halved, draft, {"notes": json.dumps(notes)})


@contextmanager
def stored_weights(path: Path) -> Iterator[tuple[dict[str, Tensor], dict[str, Any]]]:
    """The tensors and notes. If they do not fit the model built in the block, the user is told."""
    with reading_model(path):
        with safe_open(path, "pt") as file:
            names, notes = file.keys(), json.loads((file.metadata() or {})["notes"])
            tensors = {name: file.get_tensor(name).float() for name in names}
        yield tensors, notes
