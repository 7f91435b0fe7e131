"""The worker's runs that build the meaning space, and keeping the space up to date."""

import hashlib
import time
from collections.abc import Mapping
from pathlib import Path

from core.errors import KinwordError
from core.meanings.bridges import Glossary, read_glossary
from core.meanings.pipeline import Material, build_space
from core.meanings.recipe import DEFAULT, Recipe, Step
from core.progress import Progress, Steps, within
from core.text.spelling import unify
from db import meanings, runs
from db.lexicon import words
from db.meanings import Kind
from db.runs import Outcome, Run, State
from db.store import Store
from kinword.jobs.execution import Report, execute, run_now
from kinword.jobs.job import Lane, lane_of
from kinword.meanings import encoder
from kinword.meanings.reader import StoreReader
from kinword.meanings.resources import treebank_sentences, vector_tables
from kinword.meanings.vectors import KIND, SPACE_FILE, current_space, space_run

READING = "reading"
_WAIT_SECONDS = 0.2
_READ_AT_ONCE = 4_000
_READ_BEFORE_GIVING_WAY = 2_000

Choices = Mapping[str, bool]
"""The steps that the user has switched on or off, by name. Later runs keep them."""


def refresh_space(store: Store, report: Report = lambda _: None) -> None:
    """Build the space now if it is out of date. Without the encoder, leave things as they are."""
    if not encoder.ensure_encoder() and not meanings.resources(store, Kind.VECTORS):
        return
    while is_stale(store) and (running := runs.history(store, KIND, states=[State.RUNNING])):
        execute(store, running[0].id, report=report)  # Takes it over only if it was interrupted.
        report(Progress(running[0].progress, running[0].message))
        time.sleep(_WAIT_SECONDS)
    if is_stale(store):
        run_now(store, KIND, "", report=report)


def queue_if_stale(store: Store) -> Run | None:
    """The run to show. One that failed or was cancelled is not started again unasked."""
    run = runs.latest(store, KIND, "")
    if (run is None or run.state is State.DONE) and _can_build(store) and is_stale(store):
        return runs.enqueue(store, KIND, "")
    return run


def is_stale(store: Store) -> bool:
    run = space_run(store)
    return run is None or run.inputs["material"] != _material_digest(store) or _is_damaged(store)


def lacks_bridge(store: Store) -> bool:
    """Whether glosses in different languages are compared by token embeddings alone."""
    run = space_run(store)
    return bool(run and run.metrics["unbridged"] and Step.NETWORK not in run.inputs["steps"])


def chosen_steps(store: Store) -> Choices:
    run = runs.active(store, KIND, "")
    return run.inputs.get("choices", {}) if run else {}


def build(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """The whole encoder is used if that is quick. If it is slow but needed, a later run adds it."""
    yield Progress(0.0, "Getting the encoder (480 MB, the first time only)")
    if not _can_build(store):
        return Outcome("The encoder is turned off.", activate=False)
    if not meanings.resources(store, Kind.VECTORS):
        encoder.require_encoder()
    has_encoder = encoder.ensure_encoder()
    yield Progress(0.0, "Gathering the glosses")
    choices = run.settings.get("choices", chosen_steps(store))
    material_digest = _material_digest(store)
    vocabularies = {one.code: words.words(store, one.code) for one in words.languages(store)}
    glossary = read_glossary([word for own in vocabularies.values() for word in own])
    reader = StoreReader(store)
    unread = reader.unread(term.text for term in glossary.terms)
    recipe = _recipe(choices, network=has_encoder and len(unread) <= _READ_AT_ONCE)
    inputs = {
        "material": material_digest,
        "encoder": encoder.encoder_in_use(),
        "choices": choices,
        "steps": sorted(recipe),
    }
    before = space_run(store)
    if before and before.inputs == inputs and not _is_damaged(store):
        return Outcome("The vectors were up to date.", activate=False)
    if Step.NETWORK in recipe and has_encoder:
        yield from within(0.05, 0.5, reader.read(unread))
    treebanks = _lemmas(store) if Step.FINE_TUNING in recipe else {}
    material = Material(glossary, vocabularies, vector_tables(store), treebanks)
    building = build_space(material, reader, recipe, encoder=has_encoder, seed=run.seed)
    space = yield from within(0.5 if Step.NETWORK in recipe else 0.05, 1.0, building)
    space.save(folder / SPACE_FILE)
    if has_encoder and Step.NETWORK not in {*recipe, *choices} and glossary.unbridged():
        runs.enqueue(store, READING, "")
    return _outcome(glossary, inputs)


def read_closely(store: Store, run: Run, folder: Path) -> Steps[Outcome]:
    """Read every gloss with the whole encoder, then have the space built again.

    This takes minutes, so it goes to the back of the queue whenever another run waits.
    """
    reader = StoreReader(store)
    loaded = [word for one in words.languages(store) for word in words.words(store, one.code)]
    glossary = read_glossary(loaded)
    if not glossary.unbridged() and not run.settings.get("asked"):
        return Outcome("A bridge dictionary has made it needless.", activate=False)
    unread = reader.unread(term.text for term in glossary.terms)
    for start in range(0, len(unread), _READ_BEFORE_GIVING_WAY):
        end = min(start + _READ_BEFORE_GIVING_WAY, len(unread))
        yield from within(start / len(unread), end / len(unread), reader.read(unread[start:end]))
        waiting = runs.history(store, states=[State.QUEUED])
        if end < len(unread) and any(lane_of(other) is Lane.LONG for other in waiting):
            runs.enqueue(store, READING, "", run.settings)
            return Outcome(f"Read {end:,} glosses, then gave way to another run.", activate=False)
    runs.enqueue(store, KIND, "")
    return Outcome(f"Read {len(unread):,} glosses.", activate=False)


def _can_build(store: Store) -> bool:
    return not encoder.encoder_is_off() or bool(meanings.resources(store, Kind.VECTORS))


def _recipe(choices: Choices, *, network: bool) -> Recipe:
    defaults = DEFAULT | {Step.NETWORK} if network else DEFAULT
    return frozenset(step for step in Step if choices.get(step, step in defaults))


def _material_digest(store: Store) -> str:
    parts = [words.revision(store), *(r.language + r.digest for r in meanings.resources(store))]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]


def _is_damaged(store: Store) -> bool:
    try:
        current_space(store)
    except KinwordError:
        return True
    return False


def _lemmas(store: Store) -> dict[str, list[list[str]]]:
    return {
        language: [
            [unify(token.lemma.replace("#", ""), language) for token in sentence.tokens]
            for sentence in treebank_sentences(store, language)
        ]
        for language in {r.language for r in meanings.resources(store, Kind.TREEBANK)}
    }


def _outcome(glossary: Glossary, inputs: Mapping[str, object]) -> Outcome:
    terms, pairs = len(glossary.terms), len(glossary.pairs)
    return Outcome(
        f"Placed {terms:,} glosses, with {pairs:,} translations between their languages.",
        metrics={"glosses": terms, "bridge pairs": pairs, "unbridged": glossary.unbridged()},
        inputs=inputs,
    )
