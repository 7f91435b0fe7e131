"""The decision log in memory, with where each pair stands.

The log only grows, so a process reads it once and from then on reads only the new lines.
"""

from collections import defaultdict
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, aliased

from core.cognates.verdicts import Pair, Verdict
from core.review.decisions import Decision, Standing, standing_of
from db.cache import Latest, cached
from db.lexicon.rows import LexemeRow
from db.lexicon.words import merges
from db.review import reviewers
from db.review.rows import DecisionRow
from db.store import Store

COLUMNS = [getattr(DecisionRow, column.name) for column in fields(Decision)]

_VERDICTS = {verdict.value: verdict for verdict in Verdict}
_WORD_A, _WORD_B = aliased(LexemeRow), aliased(LexemeRow)


@dataclass(frozen=True, eq=False)
class DecisionCache:
    """The log up to the decision id `revision`. Threads share it, so nobody may change it.

    `survivors` maps a merged word's id to the id that replaces it here. `logs` is the log by pair,
    and `by_languages` is `standings` by pair of language codes, in alphabetical order. Authors have
    today's names.
    """

    revision: int = 0
    survivors: dict[int, int] = field(default_factory=dict)
    renamings: tuple[tuple[str, str], ...] = ()
    log: list[Decision] = field(default_factory=list)
    logs: dict[Pair, list[Decision]] = field(default_factory=dict)
    standings: dict[Pair, Standing] = field(default_factory=dict)
    by_languages: dict[tuple[str, str], dict[Pair, Standing]] = field(default_factory=dict)

    def extends(self, earlier: "DecisionCache") -> bool:
        """Whether it was made from the earlier one by reading new lines, or is that one."""
        return self.survivors is earlier.survivors

    def is_undone(self, decision: Decision) -> bool:
        return any(later.undoes == decision.uid for later in self.logs.get(decision.pair, ()))

    def left_out(self) -> list[Pair]:
        """The pairs that a reviewer parted on a root card, and that nobody has decided since."""
        lines = (d for d in self.log if d.is_left_out)
        return [d.pair for d in lines if d.pair not in self.standings and not self.is_undone(d)]


@cached()
def _latest(_store: Store) -> Latest[DecisionCache]:
    return Latest(DecisionCache())


def decision_cache(store: Store, upto: int | None = None) -> DecisionCache:
    """The cache now, or as it was at decision `upto`. While nothing changes it is one object."""
    return _current(store) if upto is None else _read(store, upto)


@cached(revision=Store.version)
def _current(store: Store) -> DecisionCache:
    return _read(store, None)


def _read(store: Store, upto: int | None) -> DecisionCache:
    latest = _latest(store)
    with latest.lock, store.reading() as session:
        empty = DecisionCache(0, merges(store), reviewers.renamings(store))
        newest = session.scalar(select(func.max(DecisionRow.id))) or 0
        if upto is not None and upto < newest:
            return _extended(empty, store, session, upto)
        known = latest.value
        reads_alike = (known.survivors, known.renamings) == (empty.survivors, empty.renamings)
        if not (reads_alike and _is_prefix_of_log(known, session)):
            known = empty
        if known.revision < newest:
            known = _extended(known, store, session, newest)
        latest.value = known
        return known


def with_languages(*columns: Any) -> Select[*tuple[Any, ...]]:
    """Select the languages of each decision's words, in alphabetical order, and then `columns`."""
    languages = _WORD_A.language, _WORD_B.language
    return (
        select(func.min(*languages), func.max(*languages), *columns)
        .select_from(DecisionRow)
        .join(_WORD_A, _WORD_A.id == DecisionRow.a)
        .join(_WORD_B, _WORD_B.id == DecisionRow.b)
    )


def decision_from(a: int, b: int, verdict: str | None, *rest: Any) -> Decision:
    """A decision from the values of `COLUMNS`."""
    return Decision(a, b, _VERDICTS.get(verdict or ""), *rest)


def _is_prefix_of_log(known: DecisionCache, session: Session) -> bool:
    """Restoring a backup can put another log in the place of the one that was read."""
    uid = session.scalar(select(DecisionRow.uid).where(DecisionRow.id == known.revision))
    return not known.log or uid == known.log[-1].uid


def _extended(known: DecisionCache, store: Store, session: Session, upto: int) -> DecisionCache:
    lines = with_languages(*COLUMNS).where(DecisionRow.id.between(known.revision + 1, upto))
    log, logs, standings = list(known.log), dict(known.logs), dict(known.standings)
    touched: dict[tuple[str, str], dict[Pair, list[Decision]]] = defaultdict(dict)
    current_name = cache(reviewers.names(store).current)
    for first, second, *values in session.connection().execute(lines.order_by(DecisionRow.id)):
        decision = decision_from(*values).after_merges(known.survivors)
        if (author := current_name(decision.author)) != decision.author:
            decision = replace(decision, author=author)
        log.append(decision)
        if decision.a != decision.b:
            pair = decision.a, decision.b
            touched[first, second][pair] = logs[pair] = [*logs.get(pair, ()), decision]
    by_languages = dict(known.by_languages)
    for languages, changes in touched.items():
        between = by_languages[languages] = dict(by_languages.get(languages, {}))
        for pair, pair_log in changes.items():
            if standing := standing_of(pair_log):
                standings[pair] = between[pair] = standing
            elif pair in standings:
                del standings[pair], between[pair]
    return DecisionCache(upto, known.survivors, known.renamings, log, logs, standings, by_languages)
