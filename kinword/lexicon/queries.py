"""What pages may read about the loaded words and dictionaries. None of these changes the store."""

from db.lexicon.dictionaries import Listing, listings, problems, records
from db.lexicon.words import languages, out_of_use, revision, search, words_by_id

__all__ = [
    "Listing",
    "languages",
    "listings",
    "out_of_use",
    "problems",
    "records",
    "revision",
    "search",
    "words_by_id",
]
