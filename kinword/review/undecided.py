"""The candidates for the table in which many are decided at once."""

from core.cognates.ranking import Candidate
from core.cognates.verdicts import pair_of
from db.review import card_leases
from db.store import Store
from kinword.cognates.browsing import UNDECIDED, Filter, browse, ranking_in_use


def undecided(
    store: Store, a: str, b: str, reviewer: str, *, text: str = "", limit: int
) -> list[Candidate] | None:
    """The likeliest that no colleague holds as a card, or None if there is no ranking yet."""
    ranking = ranking_in_use(store, a, b)
    if ranking is None:
        return None
    held = card_leases.claimed_by_others(store, reviewer)
    wanted = Filter(search=text.strip(), verdict=UNDECIDED)
    found = browse(store, a, b, ranking, wanted, limit=limit + len(held)).candidates
    return [c for c in found if pair_of(c.a, c.b) not in held][:limit]
