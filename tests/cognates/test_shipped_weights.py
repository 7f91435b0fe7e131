from dataclasses import replace

import pytest

from core.cognates.baselines import SHIPPED, network, svm
from core.cognates.ranker import storage
from core.cognates.ranker.learning import PRETRAINED, Pretrained
from core.io.weights import DamagedFileError, recorded_spec
from kinword.cognates.ranking import RankingJob


def test_the_rankers_weights_were_made_for_its_features():
    assert recorded_spec(PRETRAINED) == storage.SPEC
    assert storage.load(Pretrained, PRETRAINED).weights.any()


def test_runs_record_the_version_of_the_rankers_weights():
    assert RankingJob.model_version == storage.SPEC.version


def test_weights_for_other_features_are_refused(monkeypatch):
    monkeypatch.setattr(storage, "SPEC", replace(storage.SPEC, features=("letter",)))
    with pytest.raises(DamagedFileError, match="other features"):
        storage.load(Pretrained, PRETRAINED)


def test_the_svms_weights_were_made_for_its_features():
    assert recorded_spec(SHIPPED / "svm.safetensors") == svm.SPEC
    assert svm.Svm.load(SHIPPED).weights["ldsim"] > 0


@pytest.mark.parametrize("name", ["scnn", "scnn-bilinear"])
def test_the_networks_weights_were_made_for_it(name):
    path = SHIPPED / f"{name}.safetensors"
    assert recorded_spec(path) == recorded_spec(SHIPPED / "source-latents.safetensors")
    assert recorded_spec(path) == network.SPEC
    assert network.WordPairCnn.load(path).alphabet.symbols
