import pytest

from core.io.files import File
from core.lexicon.editions import Target
from kinword.lexicon.importing import import_files


@pytest.fixture
def load(store):
    """Import rows of `word|pos|gloss|homonym`, and return the edition."""

    def load(*rows, name="words.tsv", language="fin", **target):
        text = "\n".join(["word|pos|gloss|homonym", *rows]).replace("|", "\t")
        return import_files(store, [File(name, text.encode())], language, Target(**target))[0]

    return load
