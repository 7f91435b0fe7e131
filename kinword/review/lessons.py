"""What the run in use learned, compared with the run that it started from."""

from dataclasses import dataclass

from core.cognates.correspondences import Law
from core.io.weights import DamagedFileError
from core.lexicon.entries import Word
from core.review.movers import risen
from db.cache import cached
from db.lexicon import words
from db.review import decisions
from db.store import Store
from kinword.cognates.browsing import job_in_use
from kinword.cognates.ranking import RANKING_FILE, RankingJob
from kinword.review.laws import sound_laws

_PAIRS_NAMED, _LAWS_NAMED = 3, 4


@dataclass(frozen=True, slots=True)
class MovedPair:
    """An undecided pair, with its probability before the run and after it."""

    a: Word
    b: Word
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Lesson:
    laws: list[Law]
    rose: list[MovedPair]
    fell: list[MovedPair]


def last_lesson(store: Store, a: str, b: str) -> Lesson | None:
    """None unless the run in use learned from new decisions, and its parent's ranking is kept."""
    job = job_in_use(store, a, b)
    run = job.active(store)
    return _lesson(store, job, a, run.id, run.parent_id) if run and run.parent_id else None


@cached(keep=8)
def _lesson(store: Store, job: RankingJob, a: str, run_id: int, parent_id: int) -> Lesson | None:
    run, parent = job.get(store, run_id), job.get(store, parent_id)
    if not (run and run.metrics and run.inputs and parent and parent.inputs):
        return None
    if parent.inputs.decisions == run.inputs.decisions or RANKING_FILE not in parent.files:
        return None
    try:
        old, new = job.result(store, parent), job.result(store, run)
    except DamagedFileError:
        return None
    if a != job.a:
        old, new = old.flipped(), new.flipped()
    decided = decisions.standing(store, job.a, job.b)
    rose = risen(old, new, count=_PAIRS_NAMED, ignored=decided)
    fell = [(i, j, q, p) for i, j, p, q in risen(new, old, count=_PAIRS_NAMED, ignored=decided)]
    ids = {id_ for i, j, _, _ in rose + fell for id_ in (i, j)}
    found = words.words_by_id(store, ids, glosses=False)
    moves = ([MovedPair(found[i], found[j], p, q) for i, j, p, q in rows] for rows in (rose, fell))
    b = job.b if a == job.a else job.a
    known, laws = (_laws(store, a, b, inputs.decisions) for inputs in (parent.inputs, run.inputs))
    return Lesson([law for law in laws if law not in known][:_LAWS_NAMED], *moves)


@cached(keep=8)
def _laws(store: Store, a: str, b: str, upto: int) -> list[Law]:
    """The sound laws as of decision `upto`, less those in which a sound stays the same."""
    return [law for law in sound_laws(store, a, b, upto=upto) if law.sounds.a != law.sounds.b]
