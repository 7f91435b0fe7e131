import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.lexicon.entries import Word
from core.meanings.neighbourhood import lay_out
from core.meanings.search import POS_PENALTY, Index, SimilarWord
from core.meanings.senses import SenseVectors
from core.progress import finish
from core.text.compounds import known_parts
from core.text.vectors import unit


@given(
    st.lists(st.tuples(st.integers(0, 4), st.sampled_from(["", "NOUN", "VERB"])), min_size=1),
    st.integers(1, 6),
)
def test_search_agrees_with_comparing_every_pair_of_senses(shapes, top):
    words = [Word(n, "x", f"w{n}", f"w{n}", pos) for n, (_, pos) in enumerate(shapes)]
    offsets = np.cumsum([0, *(senses for senses, _ in shapes)])
    vectors = unit(np.random.default_rng(0).normal(size=(offsets[-1], 8)))
    index = Index(words, SenseVectors(vectors, offsets))

    def similarity(a, b):
        differ = bool(a.pos and b.pos and a.pos != b.pos)
        return (index.vectors_of(a) @ index.vectors_of(b).T).max() - POS_PENALTY * differ

    placed = [word for word in words if len(index.vectors_of(word))]
    for word, found in zip(
        words, finish(index.nearest_to_each(index, words, top=top)), strict=True
    ):
        others = [other for other in placed if other != word and word in placed]
        expected = sorted((similarity(word, other) for other in others), reverse=True)[:top]
        assert [one.similarity for one in found] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("kalakeitto", ["kala", "keitto"]),
        ("kalankeitto", ["kala", "keitto"]),
        ("kala keitto", ["kala", "keitto"]),
        ("hernekeitto", []),
        ("kala ja keitto", []),
        ("-", []),
    ],
)
def test_a_word_has_parts_only_if_all_are_known(spelling, expected):
    assert known_parts(spelling, {"kala", "keitto"}) == expected


def test_the_map_joins_synonyms_and_keeps_the_farther_word_farther():
    query, near, far = unit(np.array([[1, 0, 0], [1, 0.5, 0], [0, 0, 1]]))[:, None]
    neighbours = [
        (SimilarWord(Word(n, "x", "w", "w"), (query @ senses.T).item()), senses)
        for n, senses in enumerate((far, near, near))
    ]
    first, second = lay_out(query, neighbours)
    assert [len(first.words), len(second.words)] == [2, 1]
    assert np.hypot(first.x, first.y) < np.hypot(second.x, second.y)
