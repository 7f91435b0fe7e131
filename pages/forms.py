"""Forms: predicted cognates, gaps in dictionaries, and drafted paradigms."""

from pages.widgets.forms.examples import show_examples
from pages.widgets.forms.paradigm import show_paradigm
from pages.widgets.forms.parallel_text import show_parallel_text
from pages.widgets.forms.projecting import show_gaps, show_projection
from pages.widgets.shared.selection import open_view

_VIEWS = {
    "Project a word": show_projection,
    "Gaps": show_gaps,
    "Paradigms": show_paradigm,
    "Paradigm files": show_examples,
    "Parallel text": show_parallel_text,
}

with open_view(_VIEWS) as show:
    show()
