"""What pages may read about the loaded words and dictionaries. None of these changes the store."""

from db.lexicon.dictionaries import Listing, listings, problems, records
from db.lexicon.set_aside import SetAsideDictionary
from db.lexicon.set_aside import listed as set_aside
from db.lexicon.words import languages, merged_words, out_of_use, revision, search, words_by_id

__all__ = [
    "Listing",
    "SetAsideDictionary",
    "languages",
    "listings",
    "merged_words",
    "out_of_use",
    "problems",
    "records",
    "revision",
    "search",
    "set_aside",
    "words_by_id",
]
