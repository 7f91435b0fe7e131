from dataclasses import replace

import numpy as np
import pytest

from core.io.weights import DamagedFileError, WeightsSpec, open_weights, save_weights

SPEC = WeightsSpec("model", features=("length", "prefix"), encoder="encoder@1")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "model.safetensors"
    save_weights(path, SPEC, {"weights": np.arange(6.0).reshape(2, 3).T}, {"symbols": "ʹá"})
    return path


def test_arrays_and_notes_come_back(path):
    with open_weights(path, SPEC) as (arrays, notes):
        assert arrays["weights"].tolist() == [[0, 3], [1, 4], [2, 5]]
        assert notes == {"symbols": "ʹá"}


@pytest.mark.parametrize(
    "change", [{"version": 2}, {"features": ("prefix", "length")}, {"encoder": "encoder@2"}]
)
def test_weights_for_other_code_are_refused_with_the_difference(path, change):
    with pytest.raises(DamagedFileError, match=f"other {next(iter(change))}"):
        open_weights(path, replace(SPEC, **change)).__enter__()


def test_a_cut_file_gets_a_message(path):
    path.write_bytes(path.read_bytes()[:40])
    with pytest.raises(DamagedFileError, match="missing or damaged"):
        open_weights(path, SPEC).__enter__()
