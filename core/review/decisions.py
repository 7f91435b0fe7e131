"""Decisions on pairs of words, and where a pair stands once everyone's are taken together.

`db/review/decisions.py` stores them.
"""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime

from core.cognates.verdicts import Pair, Verdict, pair_of

TEXT_FIELDS = ("note", "citation", "proto_form", "donor")
LEFT_OUT = "Left out of a root."
"""The note of a line without a verdict that keeps a pair from being proposed in one set again."""


def new_uid() -> str:
    return uuid.uuid4().hex


@dataclass(frozen=True, slots=True)
class DecisionDetails:
    """What a reviewer can add to a verdict."""

    note: str = ""
    citation: str = ""
    proto_form: str = ""
    borrower: int | None = None
    donor: str = ""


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

    @property
    def direction(self) -> int | None:
        """The borrower, if the verdict is a loan."""
        return self.borrower if self.verdict is Verdict.LOAN else None

    @property
    def is_left_out(self) -> bool:
        """Whether it only says that a root card was answered without one of the two words."""
        return self.verdict is None and self.note == LEFT_OUT

    @property
    def name(self) -> str:
        return self.verdict or ("left out" if self.is_left_out else "withdrawn")

    @property
    def content(self) -> tuple[object, ...]:
        """All that it says, without who said it and when."""
        texts = (getattr(self, name) for name in TEXT_FIELDS)
        return self.verdict, self.borrower, self.settles, *texts

    def revised(
        self, verdict: Verdict | None, details: DecisionDetails | None = None
    ) -> "Decision":
        """A new decision by the same author, keeping those details that fit the verdict."""
        if details:
            return replace(self, **asdict(details)).revised(verdict)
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
    `before_ruling` has the authors' own decisions as they were when the `ruling` was made.
    """

    verdict: Verdict | None
    decisions: tuple[Decision, ...]
    borrower: int | None = None
    ruling: Decision | None = None
    before_ruling: tuple[Decision, ...] = ()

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
        """The decisions that give the team's verdict and no other loan direction, newest first."""
        same = (d for d in reversed(self.decisions) if d.verdict is self.verdict)
        return [d for d in same if d.direction in (None, self.borrower)]

    @property
    def details(self) -> Decision:
        """The newest upheld decision, with its empty fields filled from the earlier ones."""
        newest, *earlier = self.upheld
        for older in earlier:
            empty = (name for name in (*TEXT_FIELDS, "borrower") if not getattr(newest, name))
            newest = replace(newest, **{name: getattr(older, name) for name in empty})
        return newest

    def earlier_verdict(self, decision: Decision) -> Verdict | None:
        """The verdict that this decision has replaced since the ruling, or as the ruling."""
        earlier = (d for d in self.before_ruling if d.author == decision.author and d != decision)
        return next((d.verdict for d in earlier), None)


def own_decision(standings: Mapping[Pair, Standing], pair: Pair, author: str) -> Decision:
    """The author's current decision on the pair, or one without a verdict, to be revised.

    A ruling that no longer holds counts as a plain verdict, so that editing it settles nothing.
    """
    standing = standings.get(pair_of(*pair))
    own = next((d for d in standing.decisions if d.author == author), None) if standing else None
    if not (standing and own):
        return Decision(*pair, None, author)
    return own if own is standing.ruling and standing.verdict else replace(own, settles=False)


def in_force(log: Iterable[Decision]) -> list[Decision]:
    """Each author's latest decision on one pair, oldest first, leaving out what was undone."""
    latest: dict[str, Decision] = {}
    for decision in _not_undone(list(log)):
        latest.pop(decision.author, None)
        latest[decision.author] = decision
    return [decision for decision in latest.values() if decision.verdict]


def standing_of(log: list[Decision]) -> Standing | None:
    """Where a pair with this log stands, or None if nobody has a verdict on it.

    "Unsure" abstains, so it disputes nothing. Opposite loan directions are a dispute. A ruling
    closes a dispute, and a new opinion that differs from the ruling opens it again.
    """
    if len(log) == 1 and (only := log[0]).verdict:
        return Standing(only.verdict, (only,), only.direction, only if only.settles else None)
    counted = current = in_force(log)
    if not current:
        return None
    ruling = max((d for d in reversed(current) if d.settles), key=lambda d: d.time, default=None)
    before: list[Decision] = []
    if ruling:
        live = _not_undone(log)
        place = live.index(ruling)
        before = in_force(d for d in live[:place] if not d.settles)
        authors = {ruling.author, *_with_new_opinions(live, place)}
        counted = [decision for decision in current if decision.author in authors]
    verdicts = {d.verdict for d in counted} - {Verdict.UNSURE} or {Verdict.UNSURE}
    verdict = verdicts.pop() if len(verdicts) == 1 and len(_directions(counted)) < 2 else None
    directions = _directions(counted) or _directions(current)
    borrower = directions.pop() if len(directions) == 1 else None
    return Standing(verdict, tuple(current), borrower, ruling, tuple(before))


def _not_undone(log: list[Decision]) -> list[Decision]:
    undone = {decision.undoes for decision in log}
    return [decision for decision in log if not decision.undoes and decision.uid not in undone]


def _directions(decisions: Iterable[Decision]) -> set[int]:
    return {decision.direction for decision in decisions if decision.direction}


def _with_new_opinions(log: list[Decision], ruling: int) -> Iterator[str]:
    """The authors who have changed their verdict since the ruling at index `ruling` of the log.

    A new note does not count, nor does an imported decision that is dated before the ruling.
    """
    since = log[ruling].time.replace(microsecond=0)  # An export gives times to the second.
    opinions: dict[str, object] = {}
    for place, decision in enumerate(log):
        opinion = decision.verdict, decision.direction
        if place > ruling and decision.time >= since and opinions.get(decision.author) != opinion:
            yield decision.author
        opinions[decision.author] = opinion
