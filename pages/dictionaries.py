"""Dictionaries: what is loaded, getting more words in, and which entries make one word."""

from pages.widgets.lexicon import catalogue, loaded, upload, word_editor
from pages.widgets.shared.selection import open_view

TABS = {
    "Loaded": loaded.show,
    "Catalogue": catalogue.show,
    "Import files": upload.show,
    "Words": word_editor.show,
}

with open_view(TABS, key="tab") as show:
    show()
