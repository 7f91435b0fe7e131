"""Taking the cognate judgements that a dictionary carries as decisions credited to it."""

from core.lexicon.editions import Edition


def on_offer(edition: Edition) -> bool:
    return any(e.cognate_set or e.cognates for s in edition.sources.values() for e in s.entries)
