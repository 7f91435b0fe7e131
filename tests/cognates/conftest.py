import pytest

from db.lexicon import words
from kinword.lexicon.starter import load_starter_if_empty


@pytest.fixture
def starter(store):
    """The starter list's North and Skolt Sami words that share a gloss, as pairs."""
    load_starter_if_empty(store)
    skolt = {word.glosses[0].text: word for word in words.words(store, "sms")}
    north = (word for word in words.words(store, "sme") if word.glosses[0].text in skolt)
    return [(word, skolt[word.glosses[0].text]) for word in north]
