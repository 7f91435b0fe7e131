"""The shipped weights of the transfer network."""

from functools import cache
from pathlib import Path

from core.cognates.transfer.network import Network
from core.io.weights import WeightsSpec, open_weights

SPEC = WeightsSpec("transfer model")
WEIGHTS = Path(__file__).with_name("weights") / "many-families.safetensors"


@cache
def shipped_network() -> Network:
    with open_weights(WEIGHTS, SPEC) as (arrays, _):
        return Network(arrays)
