"""What a cognate run is about: two languages and a model."""

from dataclasses import dataclass

from core.cognates.models import DEFAULT, MODELS
from core.errors import KinwordError
from core.lexicon.languages import language_name
from db import runs
from db.runs import Run
from db.store import Store

RANKING = "ranking"
OTHER_MODEL = "model"


@dataclass(frozen=True, slots=True)
class Subject:
    """One model serves both directions, so its languages are in alphabetical order."""

    a: str
    b: str
    model: str = DEFAULT

    @classmethod
    def of(cls, a: str, b: str, model: str = DEFAULT) -> "Subject":
        if a == b:
            raise KinwordError(f"Both languages are {language_name(a)}. Name two languages.")
        if model not in MODELS:
            raise KinwordError(f"There is no model called {model}. Choose: {', '.join(MODELS)}.")
        return cls(min(a, b), max(a, b), model)

    @classmethod
    def of_run(cls, run: Run) -> "Subject":
        return cls(*run.subject.split())

    @property
    def kind(self) -> str:
        return RANKING if self.model == DEFAULT else OTHER_MODEL

    @property
    def key(self) -> str:
        return f"{self.a} {self.b}" + ("" if self.model == DEFAULT else f" {self.model}")

    @property
    def title(self) -> str:
        model = "" if self.model == DEFAULT else f", {MODELS[self.model].title}"
        return f"{language_name(self.a)} and {language_name(self.b)}{model}"

    def active_run(self, store: Store) -> Run | None:
        return runs.active(store, self.kind, self.key)

    def latest_run(self, store: Store) -> Run | None:
        return runs.latest(store, self.kind, self.key)
