"""The sums behind a sentence, for an editor who checks it against the cells."""

from collections.abc import Iterator

import numpy as np

from core.news.facts.fact import (
    Extreme,
    Fact,
    PartMove,
    Peak,
    Rank,
    Shares,
    SinceBaseline,
    Streak,
    Turn,
)
from core.news.facts.indicators import Figure
from core.news.wording.discourse import Clause
from core.news.wording.language import Phrasebook


def arithmetic(clause: Clause, language: Phrasebook) -> list[str]:
    figures = dict.fromkeys([*(fact.figure for fact in clause.facts), *clause.stated])
    lines = [_origin(figure, language) for figure in figures]
    return lines + [line for fact in clause.facts for line in _working(fact, language)]


def _origin(figure: Figure, language: Phrasebook) -> str:
    *earlier, now = figure.sources
    slots = {"label": _label(figure, language), "value": _number(figure.value, language)}
    if counts := figure.indicator.denominators:
        votes = figure.indicator.grid.values[figure.row, figure.column]
        total = sum(f.value for each in counts if (f := each.figure(figure.row, figure.period)))
        cast = {"now": _number(float(votes), language), "total": _number(total, language)}
        return language.say("arithmetic.share", **cast, **slots)
    if not earlier:
        key = "summed" if figure.is_summed else "published"
        return language.say(f"arithmetic.{key}", **slots)
    now_text, before = (_number(each.value, language) for each in (now, earlier[0]))
    return language.say("arithmetic.growth", now=now_text, before=before, **slots)


def _working(fact: Fact, language: Phrasebook) -> Iterator[str]:
    figure = fact.figure
    value = _number(figure.value, language)
    match fact.detail:
        case PartMove(is_weighted=True, contribution=float(contribution)):
            move = fact.difference if fact.other else figure.value
            numbers = {"move": move, "share": contribution / move, "value": contribution}
            slots = {name: _number(number, language) for name, number in numbers.items()}
            yield language.say("arithmetic.weighted", **slots)
        case Shares(whole, parts):
            for part in parts:
                numbers = {"now": part.value, "total": whole.value}
                numbers["value"] = 100 * part.value / whole.value
                slots = {name: _number(number, language) for name, number in numbers.items()}
                yield language.say("arithmetic.share", label=_label(part, language), **slots)
        case Peak(other=top, since=since):
            slots = {"since": language.period(since.period), "value": _number(top.value, language)}
            yield language.say("arithmetic.peak", **slots)
        case SinceBaseline(other, float(growth)):
            before, label = _number(other.value, language), _label(figure, language)
            slots = {"now": value, "before": before, "value": _number(growth, language)}
            yield language.say("arithmetic.growth", label=label, **slots)
        case _ if fact.other and not figure.indicator.is_growth:
            other = fact.other
            labels = {"label": _label(figure, language), "other": _label(other, language)}
            before, gap = _number(other.value, language), _number(fact.difference, language)
            yield language.say(
                "arithmetic.difference", now=value, before=before, value=gap, **labels
            )
        case Rank(among=among):
            values = np.array([each.value for each in fact.support])
            above, below = np.sum(values > figure.value), np.sum(values < figure.value)
            counts = {"above": above, "below": below, "equal": among - above - below - 1}
            period = language.period(figure.period)
            yield language.say("arithmetic.rank", count=among, period=period, value=value, **counts)
        case Extreme(direction, since, is_record):
            key = "arithmetic.record" if is_record else "arithmetic.extreme"
            then = {
                "since": language.period(since.period),
                "before": _number(since.value, language),
            }
            yield language.say(key, up=language.directed("up", direction), value=value, **then)
        case Streak() | Turn():
            run = fact.support[::-1]
            values_text = "; ".join(_number(each.value, language) for each in run)
            since_text = language.period(run[0].period)
            yield language.say("arithmetic.run", since=since_text, values=values_text)


def _label(figure: Figure, language: Phrasebook) -> str:
    return ", ".join(filter(None, (figure.area.label, language.period(figure.period))))


def _number(value: float, language: Phrasebook) -> str:
    return language.number(value, 4 if abs(value) >= 0.1 else 8, trimmed=True)
