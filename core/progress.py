"""Long work is a generator of progress, so that its caller can report on it and cancel it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Progress:
    """How much of the work is done, from 0 to 1, and what is going on, in the user's words."""

    fraction: float
    message: str


Steps = Generator[Progress, None, T]
Report = Callable[[Progress], object]


def ignore(_step: Progress) -> None:
    """The report of a caller that shows no progress."""


def finish(steps: Steps[T], report: Report = ignore) -> T:
    """Run the work to its end and return its result. An error from `report` cancels it."""
    try:
        while True:
            report(next(steps))
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        steps.close()


def within(start: float, end: float, steps: Steps[T]) -> Steps[T]:
    """Run the work as the stretch from `start` to `end` of a larger one."""
    try:
        while True:
            step = next(steps)
            yield Progress(start + (end - start) * step.fraction, step.message)
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        steps.close()
