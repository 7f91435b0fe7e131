from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from core.cognates.verdicts import Verdict
from core.review.agreement import agreements, cohens_kappa
from core.review.decisions import Decision, standing_of


def log(text):
    """From `A:cognate B:loan!`, where ! marks a ruling and no verdict a withdrawal."""
    said = ((*item.rstrip("!").split(":"), item.endswith("!")) for item in text.split())
    return [Decision(1, 2, Verdict(v) if v else None, who, settles=s) for who, v, s in said]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A:cognate A:loan", "loan"),
        ("A:cognate B:cognate", "cognate"),
        ("A:cognate B:loan", "disputed"),
        ("A:cognate B:unsure", "cognate"),
        ("A:cognate B:unrelated B:", "cognate"),
        ("A:cognate B:unrelated C:loan!", "loan"),
        ("A:cognate B:unrelated C:unsure!", "unsure"),
        ("A:cognate B:unrelated C:loan! D:loan", "loan"),
        ("A:cognate B:unrelated C:loan! A:cognate", "loan"),
        ("A:cognate B:unrelated C:loan! A:unrelated", "disputed"),
        ("A:cognate B:unrelated C:loan! A: A:cognate", "disputed"),
    ],
)
def test_where_a_pair_stands(text, expected):
    assert standing_of(log(text)).name == expected


@given(st.lists(st.tuples(st.sampled_from(Verdict), st.sampled_from(Verdict)), min_size=1))
def test_kappa_agrees_with_scikit_learn(said):
    kappa = cohens_kappa(Counter(said))
    if len({verdict for pair in said for verdict in pair}) == 1:
        assert kappa is None
    else:
        assert kappa == pytest.approx(cohen_kappa_score(*zip(*said, strict=True)))


def test_settling_a_dispute_does_not_improve_agreement():
    logs = ["A:cognate B:loan B:cognate!", "B:loan A:loan", "A:unsure B:loan", "A:cognate"]
    [found] = agreements(map(log, logs))
    assert (found.first, found.second, found.pairs, found.agreed) == ("A", "B", 2, 1)
