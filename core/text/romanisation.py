"""Text of any script in Latin letters, by uroman (Hermjakob et al. 2018)."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from uroman import Uroman


def romanise(text: str) -> str:
    """The first call takes seconds, so callers ask only for scripts that they cannot read."""
    return str(_romaniser().romanize_string(text))


@cache
def _romaniser() -> "Uroman":
    from uroman import Uroman

    return Uroman(cache_size=1 << 16)
