"""The jobs that build the meaning space and encode glosses for it."""

import hashlib
from dataclasses import astuple, dataclass, field
from pathlib import Path

from core.lexicon.entries import Word
from core.meanings.bridges import gloss_vocabulary
from core.meanings.recipe import DEFAULT, Recipe, Step
from core.meanings.space import Space
from core.progress import Progress, Report, Steps, ignore, within
from core.text.encoders import MEANING_ENCODER
from core.text.spelling import unify
from core.threads import sparing_a_core
from db import meanings
from db.lexicon import words
from db.meanings import ResourceKind
from db.store import Store
from kinword.jobs import Job, Lane, Outcome, Run, State, unfinished_runs
from kinword.meanings.encoding import CachedEncoder
from kinword.meanings.resources import treebank_sentences, vector_tables

SPACE_FILE = "space.safetensors"
_MOST_ENCODED_IN_BUILD = 4_000  # Some ten seconds of BERT. More are left to `GlossEncodingJob`.
_ENCODED_BEFORE_GIVING_WAY = 1_000

StepChoices = dict[Step, bool]
"""The steps that the user has switched on or off."""


@dataclass(frozen=True, slots=True)
class SpaceSettings:
    """Without `choices`, a run keeps those of the space in use."""

    choices: StepChoices | None = None


@dataclass(frozen=True, slots=True)
class SpaceInputs:
    """`material` is a digest of every dictionary, treebank and vector file."""

    material: str
    encoder: str
    choices: StepChoices = field(default_factory=dict, compare=False)
    steps: list[Step] = field(default_factory=list, compare=False)


@dataclass(frozen=True, slots=True)
class SpaceMetrics:
    """`unbridged` if some glosses are in languages that no loaded dictionary joins."""

    glosses: int
    unbridged: bool


SpaceRun = Run[SpaceSettings, SpaceInputs, SpaceMetrics]


class SpaceJob(Job[SpaceSettings, SpaceInputs, SpaceMetrics, Space]):
    """Every dictionary is a bridge between gloss languages, so any change bears on all vectors."""

    kind = "meanings"
    name = "Meaning vectors"
    results_in_memory = 1
    replaces_damaged = True
    remedy = "Build them again on the Meanings page or with `kinword meanings build`."

    def inputs(self, store: Store) -> SpaceInputs:
        resources = (own.language + own.digest for own in meanings.resources(store))
        parts = [words.evidence_revision(store), *resources]
        digest = hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]
        return SpaceInputs(digest, MEANING_ENCODER.available_name())

    def active(self, store: Store) -> SpaceRun | None:
        """A space is of no use with another encoder."""
        run = super().active(store)
        fits = run and run.inputs and run.inputs.encoder == MEANING_ENCODER.available_name()
        return run if run and fits and SPACE_FILE in run.files else None

    def is_needed(self, store: Store) -> bool:
        return bool(words.revision(store)) and _can_build(store)

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> Space:
        return Space.load(folder / SPACE_FILE, MEANING_ENCODER.identity())

    def chosen_steps(self, store: Store) -> StepChoices:
        run = super().active(store)
        return run.inputs.choices if run and run.inputs else {}

    def is_rough(self, store: Store) -> bool:
        """Whether the space is a rough one, to serve until the whole encoder has read all."""
        run = self.active(store)
        if not (run and run.metrics and run.inputs):
            return False
        settled = {*run.inputs.steps, *run.inputs.choices}
        return run.metrics.unbridged and bool(run.inputs.encoder) and Step.NETWORK not in settled

    def work(
        self, store: Store, run: SpaceRun, folder: Path
    ) -> Steps[Outcome[SpaceInputs, SpaceMetrics]]:
        """The whole encoder is used if that is quick. If slow but needed, a later run adds it."""
        from core.meanings.pipeline import FEWEST_TERMS_TO_REDUCE, SpaceSources, build_space

        if not meanings.resources(store, ResourceKind.VECTORS):
            MEANING_ENCODER.require()
        has_encoder = bool(MEANING_ENCODER.folder())
        yield Progress(0.0, "Gathering the glosses")
        choices = self.chosen_steps(store) if run.settings.choices is None else run.settings.choices
        current = self.inputs(store)
        vocabularies = _vocabularies(store)
        glossary = gloss_vocabulary([word for own in vocabularies.values() for word in own])
        encoder = CachedEncoder(store)
        uncached = encoder.uncached(term.text for term in glossary.terms)
        is_quick = has_encoder and len(uncached) <= _MOST_ENCODED_IN_BUILD
        smooth = glossary.unbridged() and len(glossary.terms) >= FEWEST_TERMS_TO_REDUCE
        recipe = _recipe(choices, network=choices.get(Step.NETWORK, is_quick), smooth=smooth)
        inputs = SpaceInputs(current.material, current.encoder, choices, sorted(recipe))
        before = self.usable(store)
        if before and before.inputs and astuple(before.inputs) == astuple(inputs):
            return Outcome("The vectors were up to date.", inputs=inputs, activate=False)
        if Step.NETWORK in recipe and has_encoder:
            yield from within(0.05, 0.5, encoder.encode_and_cache(uncached))
        treebanks = _lemmas(store) if Step.FINE_TUNING in recipe else {}
        material = SpaceSources(glossary, vocabularies, vector_tables(store), treebanks)
        building = build_space(material, encoder, recipe, has_encoder=has_encoder, seed=run.seed)
        space = yield from within(0.5 if Step.NETWORK in recipe else 0.05, 1.0, building)
        space.save(folder / SPACE_FILE, MEANING_ENCODER.identity())
        if has_encoder and Step.NETWORK not in {*recipe, *choices} and glossary.unbridged():
            GlossEncodingJob().queue(store)
        terms, pairs = len(glossary.terms), len(glossary.pairs)
        message = f"Placed {terms:,} glosses, with {pairs:,} translations between their languages."
        return Outcome(message, SpaceMetrics(terms, glossary.unbridged()), inputs)


@dataclass(frozen=True, slots=True)
class GlossEncodingSettings:
    """Unless the user `asked` for it, the work is skipped once a bridge dictionary is loaded.

    A run that a command has `awaited` does not give way to others.
    """

    asked: bool = False
    awaited: bool = False


class GlossEncodingJob(Job[GlossEncodingSettings, None, None, None]):
    """Read every gloss with the whole encoder, then have the space built again.

    This takes minutes, so it goes to the back of the queue whenever another run waits.
    """

    kind = "reading"
    name = "Reading glosses closely"
    pauses_for_others = True

    def work(self, store: Store, run: Run, folder: Path) -> Steps[Outcome]:
        encoder = CachedEncoder(store)
        loaded = [word for own in _vocabularies(store).values() for word in own]
        glossary = gloss_vocabulary(loaded)
        if not glossary.unbridged() and not run.settings.asked:
            return Outcome("A bridge dictionary has made it needless.", activate=False)
        uncached = encoder.uncached(term.text for term in glossary.terms)
        for start in range(0, len(uncached), _ENCODED_BEFORE_GIVING_WAY):
            end = min(start + _ENCODED_BEFORE_GIVING_WAY, len(uncached))
            reading = encoder.encode_and_cache(uncached[start:end])
            if not (run.settings.asked or run.settings.awaited):
                reading = sparing_a_core(reading)
            yield from within(start / len(uncached), end / len(uncached), reading)
            others = (other for other in unfinished_runs(store) if other.state is State.QUEUED)
            may_pause = end < len(uncached) and not run.settings.awaited
            if may_pause and any(other.lane is Lane.LONG for other in others):
                self.queue(store, run.settings)
                message = f"Read {end:,} glosses, then gave way to another run."
                return Outcome(message, activate=False)
        SpaceJob().queue(store)
        return Outcome(f"Read {len(uncached):,} glosses.", activate=False)


def refresh_space(store: Store, report: Report = ignore) -> None:
    """Build the space now if it is out of date. Without the encoder, leave things as they are."""
    if _can_build(store):
        SpaceJob().up_to_date(store, report=report)


def _vocabularies(store: Store) -> dict[str, list[Word]]:
    """The starter list shapes the space only while there is no real dictionary."""
    loaded = words.languages(store)
    real = [language for language in loaded if not language.starter]
    return {language.code: words.unpredicted(store, language.code) for language in real or loaded}


def finish_space(store: Store, report: Report = ignore) -> None:
    """Like `refresh_space`, but never stops at a rough space. That can take minutes."""
    refresh_space(store, report)
    if SpaceJob().is_rough(store):
        GlossEncodingJob().run_now(store, GlossEncodingSettings(awaited=True), report=report)
        SpaceJob().run_now(store, report=report)


def _can_build(store: Store) -> bool:
    return bool(MEANING_ENCODER.folder() or meanings.resources(store, ResourceKind.VECTORS))


def _recipe(choices: StepChoices, *, network: bool, smooth: bool) -> Recipe:
    defaults = DEFAULT | {Step.NETWORK} if network else DEFAULT
    defaults |= {Step.SMOOTHING} if network and smooth else set()
    return frozenset(step for step in Step if choices.get(step, step in defaults))


def _lemmas(store: Store) -> dict[str, list[list[str]]]:
    return {
        language: [
            [unify(token.lemma.replace("#", ""), language) for token in sentence.tokens]
            for sentence in treebank_sentences(store, language)
        ]
        for language in {r.language for r in meanings.resources(store, ResourceKind.TREEBANK)}
    }
