"""How a browser test reaches one action, and sees what it changed."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Scenario:
    """`fill(store)` makes the action's object and returns the address of its page.

    `button(page)` fills in any form and returns the button. `state(store)` is anything that the
    action changes, that a second go would change again, and that `undone_by` brings back.
    """

    action: type
    fill: Callable
    button: Callable
    state: Callable
    undone_by: type | None = None
