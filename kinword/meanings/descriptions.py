"""The vectors of a typed description, and the job that encodes the landmarks for them."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from core.meanings.landmarks import Landmarks
from core.meanings.senses import term
from core.meanings.space import Space
from core.progress import Progress, Steps
from core.text.vectors import Vectors
from db.cache import cached
from db.store import Store
from kinword.jobs import Job, Lane, Outcome, Run
from kinword.meanings.encoding import CachedEncoder
from kinword.meanings.sentiment import shipped_model
from kinword.meanings.vectors import required_space, space_revision

LONGEST_DESCRIPTION = 500
_LANDMARKS = 10_000  # A judgement: about half a minute of encoding.


def description_vectors(store: Store, text: str) -> Vectors:
    """A vector for each reading of a word or description, or none if it cannot be encoded."""
    space, encoder = required_space(store), CachedEncoder(store)
    text = term(text[:LONGEST_DESCRIPTION]).text
    vectors = space.embed(space.readings(text) if text else [], encoder)
    if text and (landmarks := _landmarks(store, space)):
        interpolated = landmarks.interpolate(encoder.network([text]), vectors[:1])
        vectors = np.vstack([vectors, interpolated]) if space.knows(text) else interpolated
    return vectors[vectors.any(axis=1)]


def is_english(text: str) -> bool:
    """Whether this is a common English word, and so more likely a description than a headword."""
    return text.lower() in shipped_model().ngrams.row_of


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
        return len(_landmark_texts(space)) > (len(landmarks.bert_vectors) if landmarks else 0)

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        encoder = CachedEncoder(store)
        uncached = encoder.uncached(_landmark_texts(required_space(store)))
        for step in encoder.encode_and_cache(uncached):
            yield Progress(step.fraction, "Learning to read descriptions in other languages")
        return Outcome(f"Read {len(uncached):,} common glosses.", activate=False)


def _landmark_texts(space: Space) -> list[str]:
    return [one.text for one in space.commonest(_LANDMARKS)] if space.tokens else []


@cached(revision=lambda store, _: CachedEncoder(store).revision())
def _landmarks(store: Store, space: Space) -> Landmarks | None:
    terms, encoder = space.commonest(_LANDMARKS), CachedEncoder(store)
    if not terms or not space.tokens:
        return None
    encoded = encoder.cached([one.text for one in terms])
    found = encoded.any(axis=1)
    return Landmarks(encoded[found], space.embed(terms, encoder)[found]) if found.any() else None
