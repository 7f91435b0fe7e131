"""A story as a run of choices: at each step a fact, in this paragraph or a new one, or the end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.news.facts.fact import Fact
from core.news.facts.indicators import Figure
from core.news.planners.neural import rules
from core.news.planners.neural.embeddings import Embed
from core.news.planners.neural.features import fact_features, kind_features, name_of, pair_features
from core.news.planners.neural.figure_features import figure_features, lead_features
from core.news.planners.neural.network import Weights, text_scores
from core.news.planners.outline import Outline
from core.news.planners.pool import tells
from core.news.report import Story
from core.news.wording.narrator import fact_text
from core.text.vectors import Vectors

_FOLLOWS_SCALE = 3


class Pick(NamedTuple):
    """`row` is a fact's place in the pool. The row after the last ends the story."""

    row: int
    starts_paragraph: int


Told = tuple[Pick, ...]


class PickExample(NamedTuple):
    """One choice to learn from. `target` is a place in `allowed`, of shape (rows, 2), flattened."""

    inputs: Vectors
    allowed: NDArray[np.bool_]
    target: int


@dataclass(frozen=True, eq=False)
class Choices:
    """A pool as arrays, with a row for each fact. Pairs are indexed [earlier, later]."""

    outline: Outline
    kinds: Vectors
    own: Vectors
    pairs: Vectors
    clashes: NDArray[np.bool_]
    enables: NDArray[np.bool_]
    can_lead: NDArray[np.bool_]

    @property
    def end(self) -> int:
        return len(self.own)

    def inputs(self, told: Told) -> Vectors:
        """The choice network's input for each fact, and last for the end."""
        rows = [pick.row for pick in told]
        paragraph, nothing = _last_paragraph(told), np.zeros_like(self.pairs[0])
        related = [
            self.pairs[some].max(axis=0) if some else nothing
            for some in (rows[-1:], paragraph, rows)
        ]
        alike = np.tanh(self.pairs[rows].sum(axis=0) / 3)
        facts = np.concatenate([self.kinds, self.own, *related, alike], axis=1)
        breaks = sum(pick.starts_paragraph for pick in told)
        story = np.concatenate(
            [
                [not told, len(rows) / 8, breaks / 3, not breaks, len(paragraph) / 3],
                lead_features(self.outline.lead),
                self.kinds[rows[-1:]].sum(axis=0),
                np.tanh(self.kinds[rows].sum(axis=0) / 2),
                self.kinds[self._open(told)].sum(axis=0).clip(max=1),
            ]
        )
        inputs = np.zeros((self.end + 1, facts.shape[1] + len(story) + 1), np.float32)
        inputs[:-1, : facts.shape[1]], inputs[:, facts.shape[1] : -1] = facts, story
        inputs[-1, -1] = 1
        return inputs

    def allowed(self, told: Told) -> NDArray[np.bool_]:
        """Which picks keep to the rules and the brief. Shape: (facts + 1, 2)."""
        is_open = self._open(told)
        paragraphs = 1 + sum(pick.starts_paragraph for pick in told)
        has_room = len(_last_paragraph(told)) < self.outline.brief.length
        can_break = bool(told) and paragraphs < rules.most_paragraphs(self.outline)
        return np.array([*np.outer(is_open, [has_room, can_break]), (bool(told), False)])

    def story(self, told: Told) -> Story:
        keys, paragraphs = list(self.outline.pool), [list[str]()]
        for row, starts_paragraph in told:
            paragraphs += [[] for _ in range(starts_paragraph)]
            paragraphs[-1] += keys[row : row + 1]
        return tuple(map(tuple, paragraphs))

    def steps(self, story: Story) -> Iterator[PickExample]:
        """The choices that make this story, less any that the planner would not be allowed."""
        told: Told = ()
        for pick in (*self._picks(story), Pick(self.end, 0)):
            if (allowed := self.allowed(told))[pick] and allowed.sum() > 1:
                rows = np.asarray(allowed.any(axis=1))
                target = 2 * int(rows[: pick.row].sum()) + pick.starts_paragraph
                yield PickExample(self.inputs(told)[rows], allowed[rows], target)
            told += (pick,)

    def _picks(self, story: Story) -> Iterator[Pick]:
        """A growth figure is told by any fact about it, but the planner chooses it first."""
        pool, rows = self.outline.pool, {key: row for row, key in enumerate(self.outline.pool)}
        seen: set[str] = set()
        for keys in story:
            starts_paragraph = bool(seen)
            for candidate in filter(None, map(pool.get, keys)):
                first = rules.comes_after(candidate.fact, pool)
                is_implied = first and tells(candidate.fact, first.fact)
                for each in (first, candidate) if first and is_implied else (candidate,):
                    if each.fact.id not in seen:
                        yield Pick(rows[each.fact.id], int(starts_paragraph))
                        seen.add(each.fact.id)
                        starts_paragraph = False

    def _open(self, told: Told) -> NDArray[np.bool_]:
        rows = [pick.row for pick in told]
        is_free = np.asarray(~self.enables.any(axis=0))
        if not told:
            return self.can_lead & is_free
        is_open = np.asarray((is_free | self.enables[rows].any(0)) & ~self.clashes[rows].any(0))
        pool = self.outline.pool
        facts = [each.fact for each in pool.values()]
        opening = [facts[p.row] for p in takewhile(lambda pick: not pick.starts_paragraph, told)]
        for row in np.flatnonzero(is_open):
            is_open[row] = rules.is_in_place(facts[row], opening, facts[rows[-1]], pool)
        return is_open


def choices_of(outline: Outline, weights: Weights, embed: Embed | None) -> Choices:
    """Without `embed`, the text network's outputs are zero, as in half of the training."""
    pool, lead = list(outline.pool.values()), outline.lead
    facts = [each.fact for each in pool]
    unread = np.zeros((len(pool), 4)), np.zeros((len(pool), len(pool), 4))
    own_text, pair_text = _read(facts, lead, weights, embed) if embed else unread
    figures = figure_features([fact.figure for fact in facts], lead)
    firsts = [rules.comes_after(fact, outline.pool) for fact in facts]
    return Choices(
        outline,
        kinds=np.array([kind_features(fact, lead) for fact in facts], np.float32),
        own=np.column_stack([[fact_features(c, outline) for c in pool], figures, own_text]),
        pairs=np.dstack([pair_features(facts, lead), pair_text]),
        clashes=np.array(
            [[c.fact is told or rules.clashes(c, told) for c in pool] for told in facts]
        ),
        enables=np.array([[bool(f and f.fact is told) for f in firsts] for told in facts]),
        can_lead=np.array([rules.can_lead(fact, outline) for fact in facts]),
    )


def _read(
    facts: Sequence[Fact], lead: Figure, weights: Weights, embed: Embed
) -> tuple[Vectors, Vectors]:
    """For each fact, how its sentence would lead and how near its subject is to the lead's and the
    title. For each pair, how the sentences would follow, and how alike they and the names are."""
    leads, follows, cosines = text_scores(weights, embed(list(map(fact_text, facts))))
    names = embed(list(map(name_of, facts)))
    related = names @ embed([lead.indicator.series.subject, lead.indicator.table.title]).T
    own = np.column_stack([np.tanh(leads - leads.mean()), related, np.ones(len(facts))])
    following = np.tanh((follows - follows.mean()) / _FOLLOWS_SCALE)
    return own, np.dstack([following, cosines, names @ names.T])


def _last_paragraph(told: Told) -> list[int]:
    start = max((n for n, pick in enumerate(told) if pick.starts_paragraph), default=0)
    return [pick.row for pick in told[start:]]
