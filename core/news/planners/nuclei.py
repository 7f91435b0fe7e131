"""Which topics get a paragraph, and in what order."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from core.news.brief import Brief
from core.news.facts.indicators import Figure
from core.news.facts.newsworthiness import Candidate
from core.news.facts.setting import Setting
from core.news.facts.topics import Topic

_STALE = 0.1
"""The recency of a topic that lags by more than two periods."""
_ECHO = 0.85
"""A topic whose moves correlate this well with one already told would tell the same story."""
_MOVES = 36


def by_prominence(nuclei: Mapping[Topic, Candidate]) -> dict[Topic, Candidate]:
    """The best first. Where nothing else tells topics apart, the larger figure is the better."""

    def standing(topic: Topic) -> tuple[float, float]:
        nucleus = nuclei[topic]
        return nucleus.newsworthiness * topic.prominence, abs(nucleus.fact.figure.value)

    return {topic: nuclei[topic] for topic in sorted(nuclei, key=standing, reverse=True)}


def running_order(nuclei: Mapping[Topic, Candidate], setting: Setting, brief: Brief) -> list[Topic]:
    """The lead is current, and the table's total comes first or second.

    A theme gets a second paragraph, or an echo of a told topic one, only if nothing else is left.
    """
    current = (topic for topic in nuclei if setting.topics[topic] == setting.period)
    told = [next(current, next(iter(nuclei)))]
    room = len(brief.themes) or brief.paragraphs
    fresh = [t for t in nuclei if t is not told[0] and (brief.themes or nuclei[t].recency > _STALE)]
    total = next((topic for topic in (*told, *fresh) if topic.is_headline), None)
    for allows_echo, allows_same_theme in ((False, False), (True, False), (False, True)):
        for topic in sorted(fresh, key=lambda each: each is not total):
            if len(told) >= room:
                return told
            if topic in told:
                continue
            figure, has_news = nuclei[topic].fact.figure, nuclei[topic].fact.outlierness > 0
            is_new = (allows_same_theme and has_news) or all(topic.theme != t.theme for t in told)
            if topic is total or (is_new and (allows_echo or not _echoes(figure, told))):
                told.append(topic)
    return told


def _echoes(figure: Figure, told: list[Topic]) -> bool:
    own = _recent_moves(figure)
    others = (
        other
        for topic in told
        if topic.frequency is figure.period.frequency
        for other in topic.figures(figure.row, figure.period)
        if other.indicator.basis is figure.indicator.basis
    )
    return any(
        len(own) == len(moves) > 5
        and own.std() * moves.std() > 0
        and np.corrcoef(own, moves)[0, 1] > _ECHO
        for moves in map(_recent_moves, others)
    )


def _recent_moves(figure: Figure) -> NDArray[np.float64]:
    return np.diff(figure.indicator.values[figure.row, : figure.column + 1])[-_MOVES:]
