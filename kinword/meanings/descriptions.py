"""Where a typed description lies, and the worker's run that reads the landmarks for it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.meanings.landmarks import Landmarks
from core.meanings.senses import Vectors, term
from core.meanings.space import Space
from core.progress import Progress, Steps
from db.cache import cached
from db.store import Store
from kinword.jobs import Job, Lane, Outcome, Run
from kinword.meanings.reader import StoreReader
from kinword.meanings.vectors import required_space, space_revision

LONGEST_DESCRIPTION = 500
_LANDMARKS = 10_000


def description_vectors(store: Store, text: str) -> Vectors:
    """A row for each place that a word or description may mean, or none if it is unreadable."""
    space, reader = required_space(store), StoreReader(store)
    text = term(text[:LONGEST_DESCRIPTION]).text
    vectors = space.place(space.readings(text) if text else [], reader)
    if text and (landmarks := _landmarks(store, space)):
        among = landmarks.place(reader.network([text]), vectors[:1])
        vectors = np.vstack([vectors, among]) if space.knows(text) else among
    return vectors[vectors.any(axis=1)]


@dataclass(frozen=True, slots=True)
class LandmarksInputs:
    space: str


class LandmarksJob(Job[None, LandmarksInputs, None, None]):
    """Encode the commonest glosses. It is queued only for those who search."""

    kind = "landmarks"
    name = "Reading common glosses"
    lane = Lane.AWAITED

    def inputs(self, store: Store) -> LandmarksInputs:
        return LandmarksInputs(space_revision(store))

    def is_needed(self, store: Store) -> bool:
        space = required_space(store)
        landmarks = _landmarks(store, space)
        return len(_landmark_texts(space)) > (len(landmarks.read) if landmarks else 0)

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        reader = StoreReader(store)
        unread = reader.unread(_landmark_texts(required_space(store)))
        for step in reader.read(unread):
            yield Progress(step.fraction, "Learning to read descriptions in other languages")
        return Outcome(f"Read {len(unread):,} common glosses.", activate=False)


def _landmark_texts(space: Space) -> list[str]:
    return [one.text for one in space.commonest(_LANDMARKS)] if space.tokens else []


@cached(revision=lambda store, _: StoreReader(store).revision())
def _landmarks(store: Store, space: Space) -> Landmarks | None:
    terms, reader = space.commonest(_LANDMARKS), StoreReader(store)
    if not terms or not space.tokens:
        return None
    read = reader.kept([one.text for one in terms])
    found = read.any(axis=1)
    return Landmarks.fit(read[found], space.place(terms, reader)[found]) if found.any() else None
