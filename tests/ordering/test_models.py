"""Every design learns from an archive, through the real encoder."""

import copy
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.io.files import File
from core.io.weights import recorded_spec
from core.ordering.archive import read_archive
from core.ordering.encoder import SentenceEncoder
from core.ordering.model import SPEC, OrderingModel
from core.ordering.orderer import DESIGNS, SHIPPED
from core.ordering.training import fit
from core.progress import finish
from core.text.encoders import ORDERING_ENCODER
from tests.support.articles import archive_text, paragraph

NEWS = [
    "The Consumer Prices Index (CPI) rose by 0.8% in March.",
    "This was the largest monthly rise in the CPI since January.",
]


@pytest.fixture(scope="module")
def new_encoder():
    finish(ORDERING_ENCODER.download())
    loaded = SentenceEncoder.load()
    return lambda: SentenceEncoder(copy.deepcopy(loaded.network), loaded.tokenizer)


def trained(design, encoder, *, articles, **options):
    model = OrderingModel(design, encoder)
    archive, _ = read_archive([File("a.txt", archive_text(articles).encode())])
    finish(fit(model, archive, **options))
    return model


@pytest.mark.parametrize("design", DESIGNS)
def test_a_design_learns_the_house_order_and_keeps_it(design, new_encoder, tmp_path):
    trained(design, new_encoder(), articles=8).save(tmp_path / "model")
    model = OrderingModel.load(tmp_path / "model", new_encoder())
    first, second, third = paragraph(random.Random(99))
    assert model.order([third, first, second]) == [1, 2, 0]
    probabilities = model.precedence([third, first, second])
    assert probabilities[1, 0] > 0.5 > probabilities[0, 1]


def test_fine_tuning_changes_the_encoding_and_is_saved(new_encoder, tmp_path):
    model = trained("linker", new_encoder(), articles=1, tune_encoder=True)
    model.save(tmp_path / "model")
    loaded = OrderingModel.load(tmp_path / "model", new_encoder())
    plain = OrderingModel("linker", new_encoder())
    tuned, kept, untuned = (m.encoder.read(NEWS)[1][0].numpy() for m in (model, loaded, plain))
    assert np.abs(tuned - kept).max() < 0.01 < np.abs(tuned - untuned).max()


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_model_puts_the_news_before_what_refers_to_it(name, new_encoder):
    model = OrderingModel.load(SHIPPED[name], new_encoder())
    assert (model.order(NEWS), model.order(NEWS[::-1])) == ([0, 1], [1, 0])
    assert (model.order([]), model.order(["One."])) == ([], [0])
    assert sorted(model.order(["", "Same.", "Same.", "word " * 500])) == [0, 1, 2, 3]
    with ThreadPoolExecutor(3) as threads:
        answers = list(threads.map(model.precedence, [[*NEWS, "A new one."]] * 3))
    assert all(np.array_equal(answer, answers[0]) for answer in answers)


@pytest.mark.parametrize("design", SHIPPED)
def test_a_shipped_model_records_its_spec_and_loads(design, new_encoder):
    assert recorded_spec(SHIPPED[design]) == SPEC
    assert OrderingModel.load(SHIPPED[design], new_encoder()).design == design
