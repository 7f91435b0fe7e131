"""The one way to save a model's weights, and the message for a damaged file of Kinword's own.

A weights file is safetensors. Its metadata has `spec`, which says what the weights were made for,
and `notes`, which holds any JSON that the model needs beside its arrays.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from core.errors import KinwordError
from core.io.files import written_aside

Arrays = dict[str, NDArray[Any]]

# Parquet and JSON raise ValueError, and torch RuntimeError for weights of the wrong shape.
_DAMAGE = (OSError, SafetensorError, ValueError, KeyError, TypeError, RuntimeError)


class DamagedFileError(KinwordError):
    """A model's or a run's file is missing, corrupt or out of date. A new run mends that."""


@dataclass(frozen=True, slots=True)
class WeightsSpec:
    """What a model's weights are made for. Weights load only under the spec that they record.

    Raise `version` when the arrays change their names or meaning. `features` names the model's
    inputs, in order. `encoder` is the pretrained model that it reads through, as name@revision.
    """

    model: str
    version: int = 1
    features: tuple[str, ...] = ()
    encoder: str = ""


class SavedWeights(NamedTuple):
    arrays: Arrays
    notes: dict[str, Any]


def save_weights(
    path: Path, spec: WeightsSpec, arrays: Arrays, notes: Mapping[str, Any] | None = None
) -> None:
    metadata = {"spec": json.dumps(asdict(spec)), "notes": json.dumps(notes or {})}
    with written_aside(path) as draft:
        save_file({name: np.asarray(a, order="C") for name, a in arrays.items()}, draft, metadata)


@contextmanager
def open_weights(path: Path, spec: WeightsSpec) -> Iterator[SavedWeights]:
    """Build the model inside the block, so that arrays which do not fit it get a message too."""
    with if_damaged(f"{path} is missing or damaged. Train the model again."):
        # The first release recorded no spec. Its files are version 1 of every model.
        recorded = recorded_spec(path) or replace(spec, version=1)
    if differing := [
        f.name for f in fields(spec) if getattr(recorded, f.name) != getattr(spec, f.name)
    ]:
        raise DamagedFileError(
            f"{path} does not fit this Kinword's {spec.model} (other {' and '.join(differing)}). "
            "Train the model again."
        )
    with if_damaged(f"{path} is missing or damaged. Train the model again."):
        with safe_open(path, "np") as file:
            names, notes = file.keys(), (file.metadata() or {}).get("notes", "{}")
            arrays = {name: file.get_tensor(name) for name in names}
        yield SavedWeights(arrays, json.loads(notes))


def recorded_spec(path: Path) -> WeightsSpec | None:
    with safe_open(path, "np") as file:
        recorded = json.loads((file.metadata() or {}).get("spec", "{}"))
    return WeightsSpec(**recorded | {"features": tuple(recorded["features"])}) if recorded else None


@contextmanager
def if_damaged(message: str) -> Iterator[None]:
    """Turn a failure to load into the message. An outer guard's message wins."""
    try:
        yield
    except (DamagedFileError, *_DAMAGE) as error:
        raise DamagedFileError(message) from error
