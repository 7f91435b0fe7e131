from dataclasses import replace

import numpy as np
import pytest

from core.cognates.ranker.glosses import NO_COSINE, GlossIndex, compare
from core.meanings.senses import SenseVectors
from core.text.vectors import unit
from tests.support.ranker_languages import roots, vocabulary


@pytest.mark.parametrize("dimension", [128, 512])
def test_senses_kept_as_bytes_give_the_cosine_of_the_closest_two(dimension):
    vectors = unit(np.random.default_rng(0).normal(size=(4, dimension)).astype(np.float32))
    senses = SenseVectors(vectors, np.array([0, 1, 4, 4]))
    index = GlossIndex.of(replace(vocabulary("a", roots(3)), meanings=senses), "b")
    cosines = compare(index, index, np.zeros(3, np.int32), np.arange(3, dtype=np.int32))[1]
    assert cosines == pytest.approx([1, (vectors[1:] @ vectors[0]).max(), NO_COSINE], abs=0.005)
