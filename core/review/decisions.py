"""Decisions on pairs of words, and where a pair stands once everyone's are taken together.

`db/review/decisions.py` stores them.
"""

import uuid
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from core.cognates.verdicts import Pair, Verdict, pair_of

TEXT_FIELDS = ("note", "citation", "proto_form", "donor")


def new_uid() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True, slots=True)
class Decision:
    """One line of the log. Without a verdict, its author withdraws from the pair.

    A loan may name its `borrower`, which is `a` or `b`, or the `donor` that both were borrowed
    from. A decision that `settles` overrules all earlier ones on the pair. One that `undoes`
    another, named by its uid, only takes that one back. Times are UTC.
    """

    a: int
    b: int
    verdict: Verdict | None
    author: str
    note: str = ""
    citation: str = ""
    proto_form: str = ""
    borrower: int | None = None
    donor: str = ""
    settles: bool = False
    batch: str = ""
    undoes: str | None = None
    time: datetime = field(default_factory=lambda: datetime.now(UTC).replace(tzinfo=None))
    uid: str = field(default_factory=new_uid)

    @property
    def pair(self) -> Pair:
        return pair_of(self.a, self.b)

    def revised(self, verdict: Verdict | None) -> "Decision":
        """A new decision by the same author, keeping those details that fit the verdict."""
        texts = self.note, self.citation, self.proto_form
        settles = self.settles and verdict is self.verdict
        kept = Decision(self.a, self.b, verdict, self.author, *texts, settles=settles)
        is_loan = verdict is Verdict.LOAN
        return replace(kept, borrower=self.borrower, donor=self.donor) if is_loan else kept

    def after_merges(self, survivors: Mapping[int, int]) -> "Decision":
        """The same decision on the words that its own have been merged into."""
        if self.a not in survivors and self.b not in survivors:
            return self
        a, b = pair_of(survivors.get(self.a, self.a), survivors.get(self.b, self.b))
        borrower = self.borrower and survivors.get(self.borrower, self.borrower)
        return replace(self, a=a, b=b, borrower=borrower)


@dataclass(frozen=True, slots=True)
class Standing:
    """The team's verdict on a pair, which is None while it is disputed.

    `decisions` has each author's current decision, oldest first, overruled ones included.
    """

    verdict: Verdict | None
    decisions: tuple[Decision, ...]

    @property
    def disputed(self) -> bool:
        return self.verdict is None

    @property
    def name(self) -> str:
        return self.verdict or "disputed"

    @property
    def by_author(self) -> dict[str, Verdict]:
        return {d.author: d.verdict for d in self.decisions if d.verdict}

    @property
    def upheld(self) -> list[Decision]:
        """The decisions that give the team's verdict, newest first."""
        return [d for d in reversed(self.decisions) if d.verdict is self.verdict]

    @property
    def details(self) -> Decision:
        """The newest upheld decision, with its empty fields filled from the earlier ones."""
        newest, *earlier = self.upheld
        for older in earlier:
            empty = (name for name in (*TEXT_FIELDS, "borrower") if not getattr(newest, name))
            newest = replace(newest, **{name: getattr(older, name) for name in empty})
        return newest


def own_decision(standings: Mapping[Pair, Standing], pair: Pair, author: str) -> Decision:
    """The author's current decision on the pair, or one without a verdict."""
    standing = standings.get(pair_of(*pair))
    own = [d for d in standing.decisions if d.author == author] if standing else []
    return own[0] if own else Decision(*pair, None, author)


def in_force(log: Iterable[Decision]) -> list[Decision]:
    """Each author's latest decision on one pair, oldest first, leaving out what was undone."""
    log = list(log)
    undone = {decision.undoes for decision in log}
    latest: dict[str, Decision] = {}
    for decision in log:
        if not decision.undoes and decision.uid not in undone:
            latest.pop(decision.author, None)
            latest[decision.author] = decision
    return [decision for decision in latest.values() if decision.verdict]


def standing_of(log: list[Decision]) -> Standing | None:
    """Where a pair with this log stands, or None if nobody has a verdict on it.

    "Unsure" abstains, so it disputes nothing. A ruling closes a dispute, and a later verdict
    that differs from the ruling opens it again.
    """
    if len(log) == 1 and log[0].verdict:
        return Standing(log[0].verdict, (log[0],))
    current = in_force(log)
    if not current:
        return None
    ruling = max((i for i, decision in enumerate(current) if decision.settles), default=0)
    verdicts = {decision.verdict for decision in current[ruling:]} - {Verdict.UNSURE}
    if len(verdicts) > 1:
        return Standing(None, tuple(current))
    return Standing(verdicts.pop() if verdicts else Verdict.UNSURE, tuple(current))
