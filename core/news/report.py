"""A finished report. It holds only text and numbers, so that it can be saved and exported."""

from collections.abc import Iterator
from dataclasses import dataclass

Story = tuple[tuple[str, ...], ...]
"""A plan as it is stored: paragraphs of facts' keys."""


@dataclass(frozen=True, slots=True)
class Cell:
    """One value of the table. The first four fields are as `kinword table` prints them."""

    area: str
    period: str
    series: str
    value: float
    flags: str = ""
    place: str = ""


@dataclass(frozen=True, slots=True)
class Sentence:
    """`cells` are all that its claims rest on, and `facts` the ids of the facts that it tells."""

    text: str
    cells: tuple[Cell, ...]
    arithmetic: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()
    original: str | None = None
    """Set if an editor wrote `text`: how Kinword then worded the same facts, out of context."""
    is_frozen: bool = False
    """Kinword's own text, kept word for word through an edit since its facts were not found."""


@dataclass(frozen=True, slots=True)
class ChartLine:
    name: str
    values: tuple[float | None, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """A line for each area, the story's own first, up to the period reported."""

    title: str
    unit: str
    periods: tuple[str, ...]
    lines: tuple[ChartLine, ...]


@dataclass(frozen=True, slots=True)
class Report:
    headline: Sentence
    paragraphs: tuple[tuple[Sentence, ...], ...]
    notes: tuple[str, ...]
    source_line: str
    chart: Chart
    focus: str
    """The area's code."""
    period: str
    planner: str

    @property
    def sentences(self) -> Iterator[Sentence]:
        return (sentence for paragraph in self.paragraphs for sentence in paragraph)

    @property
    def prose(self) -> list[str]:
        """The text of each paragraph."""
        return [" ".join(sentence.text for sentence in each) for each in self.paragraphs]

    @property
    def text(self) -> str:
        """The headline and the paragraphs. Plans are identical if this is."""
        return "\n\n".join([self.headline.text, *self.prose])

    @property
    def footer(self) -> list[str]:
        return [*self.notes, self.source_line]
