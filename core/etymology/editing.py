"""The decisions on pairs that a change to an etymon's members implies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from core.cognates.verdicts import Pair, Verdict, pair_of
from core.errors import KinwordError
from core.etymology.assembly import Standings
from core.etymology.etymon import Direction, Etymon, Member, Role
from core.graphs import connected
from core.lexicon.entries import Word
from core.lexicon.languages import language_name
from core.review.decisions import Decision, Standing, own_decision

_VERDICTS = {Role.REFLEX: Verdict.COGNATE, Role.LOAN: Verdict.LOAN, Role.DERIVATIVE: None}


def implied_decisions(
    old: Etymon, new: Etymon, standings: Standings, author: str
) -> dict[Pair, Decision]:
    """The author's decisions that turn the old members into the new.

    A new reflex is paired with each reflex of another language, and a loan with its base. A word
    that is taken out is unrelated to the reflexes that it was paired with.
    """
    before, decisions = {member.word.id: member for member in old.members}, {}

    def decide(pair: Pair, verdict: Verdict | None, borrower: int | None = None) -> None:
        own = own_decision(standings, pair, author)
        if (own.verdict, own.direction) != (verdict, borrower):
            decisions[pair] = replace(own.revised(verdict), borrower=borrower)

    for member in new.members:
        earlier = before.pop(member.word.id, None)
        if earlier is None or claim_of(earlier) != claim_of(member):
            for reflex in _partners(member, earlier, new.reflexes, standings):
                borrower = _borrower(member, reflex)
                decide(pair_of(member.word.id, reflex.id), _verdict(member), borrower)
    for gone, reflex in product(before.values(), new.reflexes):
        pair = pair_of(gone.word.id, reflex.id)
        if gone.role is not Role.DERIVATIVE and _is_link(standings.get(pair)):
            decide(pair, Verdict.UNRELATED)
    for pair in list(_missing_links(new.reflexes, standings, decisions)):
        decide(pair, Verdict.COGNATE)
    return decisions


def claim_of(member: Member) -> tuple[object, ...]:
    """The fields of a member that a decision can contradict."""
    return member.role, member.doubtful, member.base, member.direction


def refuse_contradiction(member: Member, reflexes: Sequence[Word], standings: Standings) -> None:
    """Raise if a decision on the member and one of the reflexes says something else."""
    allowed = {_verdict(member), Verdict.UNSURE}
    for reflex in reflexes:
        standing = standings.get(pair_of(member.word.id, reflex.id))
        if standing is None:
            continue
        if member.role is Role.DERIVATIVE and reflex.id != member.base and not _is_link(standing):
            continue  # A derivative is rightly no cognate of the reflexes in other languages.
        is_reversed = {standing.borrower, _borrower(member, reflex)} == {member.word.id, reflex.id}
        if standing.verdict not in allowed or standing.disputed or is_reversed:
            raise contradiction(member.word, reflex, standing)


def contradiction(a: Word, b: Word, standing: Standing) -> KinwordError:
    names = (f"{language_name(word.language)} {word.headword}" for word in (a, b))
    return KinwordError(
        f"This contradicts the decision on {' and '.join(names)}: {standing.name} "
        f"({', '.join(standing.by_author)}). Nothing was changed. Change that decision on Explore, "
        "or settle it on the Team page, and save again."
    )


def _partners(
    member: Member, earlier: Member | None, reflexes: Sequence[Word], standings: Standings
) -> Iterator[Word]:
    """The reflexes on whose pair with a new or changed member the author has to decide."""
    for reflex in reflexes:
        standing = standings.get(pair_of(member.word.id, reflex.id))
        is_implied = {
            Role.REFLEX: reflex.language != member.word.language,
            Role.LOAN: reflex.id == member.base,
        }.get(member.role, False)
        is_open = standing is None or standing.verdict is Verdict.UNSURE
        is_directed = member.direction and standing and _lacks_direction(standing)
        is_revised = earlier and not is_open and _is_link(standing)
        if is_revised or (is_implied and (is_open or is_directed)):
            yield reflex


def _verdict(member: Member) -> Verdict | None:
    verdict = _VERDICTS[member.role]
    return Verdict.UNSURE if verdict and member.doubtful else verdict


def _borrower(member: Member, reflex: Word) -> int | None:
    borrowers = {Direction.BORROWER: member.word.id, Direction.LENDER: reflex.id}
    return None if member.doubtful else borrowers.get(member.direction)


def _lacks_direction(standing: Standing) -> bool:
    return standing.verdict is Verdict.LOAN and not standing.borrower


def _is_link(standing: Standing | None) -> bool:
    return standing is not None and standing.verdict not in (None, Verdict.UNRELATED)


def _missing_links(
    reflexes: Sequence[Word], standings: Standings, decisions: dict[Pair, Decision]
) -> Iterator[Pair]:
    """The pairs to confirm so that all the reflexes form one connected set.

    They are needed where all reflexes are of one language, or a word that joined two has left.
    """
    languages = {word.id: word.language for word in reflexes}
    known = ((p, decisions.get(p) or standings.get(p)) for p in combinations(sorted(languages), 2))
    verdicts = {pair: decided.verdict for pair, decided in known if decided}
    links = [pair for pair, verdict in verdicts.items() if verdict is Verdict.COGNATE]
    together: list[int] = []
    for piece in connected([*links, *((word, word) for word in languages)]):
        options = (pair_of(a, b) for a, b in product(together, piece))
        free = [pair for pair in options if verdicts.get(pair, Verdict.UNSURE) is Verdict.UNSURE]
        if free:
            yield min(free, key=lambda p: (p in verdicts, languages[p[0]] == languages[p[1]]))
        together += piece
