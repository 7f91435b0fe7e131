"""What all torch models share: where they train, and their tensors as arrays for a weights file."""

from collections.abc import Mapping

import torch
from torch import Tensor

from core.io.weights import Arrays


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def as_arrays(tensors: Mapping[str, Tensor]) -> Arrays:
    """At half precision, which halves the file."""
    return {name: tensor.detach().cpu().half().numpy() for name, tensor in tensors.items()}


def as_tensors(arrays: Arrays) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).float() for name, array in arrays.items()}
