"""Where a typed description lies, and the worker's run that reads the landmarks for it."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from core.meanings.landmarks import Landmarks
from core.meanings.senses import Vectors, term
from core.meanings.space import Space
from core.progress import Progress, Steps
from db import runs
from db.runs import Outcome, Run, State
from db.store import Store
from kinword.jobs.job import Lane
from kinword.meanings.reader import StoreReader
from kinword.meanings.vectors import required_space, space_revision

LONGEST_DESCRIPTION = 500
_KIND = "landmarks"
_LANDMARKS = 10_000


def description_vectors(store: Store, text: str) -> Vectors:
    """A row for each place that a word or description may mean, or none if it is unreadable."""
    space, reader = required_space(store), StoreReader(store)
    text = term(text[:LONGEST_DESCRIPTION]).text
    vectors = space.place(space.readings(text) if text else [], reader)
    if text and (landmarks := _landmarks(store, space, reader.revision())):
        among = landmarks.place(reader.network([text]), vectors[:1])
        vectors = np.vstack([vectors, among]) if space.knows(text) else among
    return vectors[vectors.any(axis=1)]


def queue_landmarks(store: Store) -> Run | None:
    """The run to show. It is queued only for those who search, and once for each space."""
    run, space = runs.latest(store, _KIND, ""), required_space(store)
    settings = {"lane": Lane.AWAITED, "space": space_revision(store)}
    if run and (run.state is State.RUNNING or run.settings == settings):
        return run
    landmarks = _landmarks(store, space, StoreReader(store).revision())
    if len(_landmark_texts(space)) > (len(landmarks.read) if landmarks else 0):
        return runs.enqueue(store, _KIND, "", settings)
    return None


def read_landmarks(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    reader = StoreReader(store)
    unread = reader.unread(_landmark_texts(required_space(store)))
    for step in reader.read(unread):
        yield Progress(step.fraction, "Learning to read descriptions in other languages")
    return Outcome(f"Read {len(unread):,} common glosses.", activate=False)


def _landmark_texts(space: Space) -> list[str]:
    return [one.text for one in space.commonest(_LANDMARKS)] if space.tokens else []


@lru_cache(maxsize=1)
def _landmarks(store: Store, space: Space, _read_so_far: int) -> Landmarks | None:
    terms, reader = space.commonest(_LANDMARKS), StoreReader(store)
    if not terms or not space.tokens:
        return None
    read = reader.kept([one.text for one in terms])
    found = read.any(axis=1)
    return Landmarks.fit(read[found], space.place(terms, reader)[found]) if found.any() else None
