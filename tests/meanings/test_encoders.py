"""Finding the pretrained encoders, and the weights that are tied to them."""

from dataclasses import replace

import pytest
from huggingface_hub import constants

from core.errors import KinwordError
from core.io.weights import DamagedFileError, recorded_spec
from core.meanings.sentiment import SHIPPED, SPEC, SentimentModel
from core.meanings.space import Space
from core.text.bert import token_embeddings
from core.text.encoders import BERT_FILES, MEANING_ENCODER, ORDERING_ENCODER
from kinword.ordering.models import load_encoder


def write_files(folder, names, text="{}"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize("encoder", [MEANING_ENCODER, ORDERING_ENCODER])
def test_the_pinned_snapshot_is_found_whatever_main_points_to(encoder, tmp_path, monkeypatch):
    monkeypatch.delenv(encoder.variable, raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    repository, newer = tmp_path / f"models--{encoder.default.replace('/', '--')}", "f" * 40
    write_files(repository, ["refs/main"], newer)
    write_files(repository / "snapshots" / newer, encoder.files)
    pinned = repository / "snapshots" / encoder.revision
    write_files(pinned, encoder.files[:-1])
    assert encoder.folder() is None
    write_files(pinned, encoder.files)
    assert (encoder.folder(), encoder.identity()) == (pinned, encoder.pinned)


@pytest.mark.parametrize(
    ("encoder", "load"), [(MEANING_ENCODER, token_embeddings), (ORDERING_ENCODER, load_encoder)]
)
def test_an_encoder_that_is_not_a_bert_is_refused(encoder, load, tmp_path, monkeypatch):
    monkeypatch.setenv(encoder.variable, str(tmp_path))
    write_files(tmp_path, BERT_FILES, '{"model_type": "xlm-roberta"}')
    with pytest.raises(KinwordError, match='"xlm-roberta", but Kinword can run only a BERT'):
        load()


def test_a_space_loads_only_with_the_revision_that_built_it(tmp_path):
    Space(4).save(tmp_path / "space", MEANING_ENCODER.pinned)
    assert Space.load(tmp_path / "space", MEANING_ENCODER.pinned).dimension == 4
    with pytest.raises(DamagedFileError, match="other encoder"):
        Space.load(tmp_path / "space", replace(MEANING_ENCODER, revision="f" * 40).pinned)


def test_the_shipped_sentiment_model_records_its_spec_and_loads():
    assert recorded_spec(SHIPPED) == SPEC
    assert SentimentModel.load().by_ngrams(["wonderful"])[0] > 0
