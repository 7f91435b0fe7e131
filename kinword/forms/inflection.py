"""Training a language's inflector in the worker."""

from dataclasses import dataclass
from pathlib import Path

from core.forms.inflector import Inflector
from core.lexicon.languages import language_name
from core.progress import Steps
from db.store import Store
from kinword.forms.knowledge import ParadigmInputs, knowledge
from kinword.forms.projection import REMEDY, FormMetrics
from kinword.jobs import Job, Lane, Outcome, Run


@dataclass(frozen=True, slots=True)
class InflectionSettings:
    """`related` is a better-documented language whose paradigms are loaded, or empty."""

    related: str = ""


@dataclass(frozen=True)
class InflectionJob(Job[InflectionSettings, ParadigmInputs, FormMetrics, Inflector]):
    language: str

    kind = "inflection"
    name = "Inflection"
    lane = Lane.AWAITED
    remedy = REMEDY

    def inputs(self, store: Store) -> ParadigmInputs:
        return knowledge(store, self.language).inputs

    def is_prunable(self, file: str) -> bool:
        return True

    def read(self, folder: Path) -> Inflector:
        return Inflector.load(folder)

    def work(
        self, store: Store, run: Run[InflectionSettings, ParadigmInputs, FormMetrics], folder: Path
    ) -> Steps[Outcome[ParadigmInputs, FormMetrics]]:
        known, related = knowledge(store, self.language), run.settings.related
        theirs = knowledge(store, related).examples() if related else []
        inflector = yield from Inflector.train(known.examples(), theirs, favoured=known.corrections)
        inflector.save(folder)
        helped = f", with {len(theirs):,} of {language_name(related)}" if theirs else ""
        message = (
            f"Learned from {len(inflector.examples):,} forms{helped}. "
            f"On held-out forms, {inflector.accuracy:.0%} of its first choices were right."
        )
        return Outcome(message, FormMetrics(inflector.accuracy), known.inputs)
