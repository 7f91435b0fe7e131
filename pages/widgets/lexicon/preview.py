"""The files as they were understood, before anything is stored."""

import unicodedata
from typing import NamedTuple

import pandas as pd
import streamlit as st

from core.lexicon.editions import Edition
from core.lexicon.entries import Entry, gloss_text
from core.lexicon.languages import language_name
from core.lexicon.parts_of_speech import NAMES
from core.lexicon.reading import ParsedFiles
from kinword.lexicon.summaries import changes, letter_counts
from pages.widgets.shared.text import plain, show_problems


class Tables(NamedTuple):
    entries: pd.DataFrame
    letters: pd.DataFrame


def tables(reading: ParsedFiles) -> Tables:
    entries = pd.DataFrame(map(_entry_row, reading.entries))
    letters = pd.DataFrame(
        (
            (letter, count, _letter_name(letter), example.headword, example.place)
            for letter, count, example in letter_counts(reading.entries)
        ),
        columns=["Letter", "Count", "Name", "Example", "Place"],
    )
    return Tables(entries.loc[:, (entries != "").any()], letters)


def show(reading: ParsedFiles, editions: list[Edition], shown: Tables) -> None:
    changed = [change for edition in editions for change in changes(edition)]
    entries, letters, problems, differences = st.tabs(
        [
            f"Entries ({len(shown.entries):,})",
            f"Letters ({len(shown.letters):,})",
            f"Skipped or doubtful ({len(reading.problems):,})",
            f"Changes ({len(changed):,})",
        ]
    )
    entries.dataframe(shown.entries, hide_index=True)
    letters.caption("Rarest first. A letter that occurs once or twice is often a slip.")
    letters.dataframe(shown.letters, hide_index=True)
    with problems:
        show_problems(reading.problems)
        if reading.passed_over:
            st.caption(f"Passed over, as not dictionaries: {plain(', '.join(reading.passed_over))}")
        elif not reading.problems:
            st.caption("Every row was understood.")
    if changed:
        frame = pd.DataFrame(changed, columns=["Change", "Before", "After"])
        differences.dataframe(frame, hide_index=True)
    else:
        differences.caption("No entry of an earlier edition changes.")


def _entry_row(entry: Entry) -> dict[str, str]:
    gloss_languages = dict.fromkeys(gloss.language for gloss in entry.glosses if gloss.language)
    return {
        "Word": entry.headword,
        "Homonym": str(entry.homonym or ""),
        "Part of speech": NAMES.get(entry.pos, ""),
        "Gloss": gloss_text(entry.glosses),
        "Glossed in": ", ".join(map(language_name, gloss_languages)),
        "Language": language_name(entry.language) + (", transcribed" if entry.transcribed else ""),
        "Cognate set": entry.cognate_set,
        "Place": entry.place,
    }


def _letter_name(letter: str) -> str:
    return " + ".join(unicodedata.name(c, f"U+{ord(c):04X}").lower() for c in letter)
