"""What an import would take away, the questions about that, and the Import button."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import streamlit as st

from core.lexicon.editions import Edition, Target
from core.lexicon.entries import Word, marked_headword
from core.lexicon.reading import ParsedFiles
from kinword.lexicon.actions import ImportFiles
from kinword.lexicon.losses import EditionLoss, losses, partners, possible_successors
from kinword.lexicon.summaries import word_line
from pages.widgets.lexicon.resetting import changes_made, reset_widgets
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_ASKED = 30
_NO_SUCCESSOR = "None: keep its decisions aside"


def offer_import(reading: ParsedFiles, target: Target, editions: Sequence[Edition]) -> None:
    """`editions` are those of a dry run of this reading and target."""
    found = losses(store(), editions)
    successors = tuple(pair for loss in found for pair in _ask_successors(loss))
    # Agreeing to one loss is not agreeing to the next file's.
    key = f"allow_loss {hash(tuple(map(str, found)))} {changes_made()}"
    agreed = bool(found) and st.checkbox(
        "Import it all the same. The present edition is set aside, and can be brought back.",
        key=key,
    )
    action_button(
        "Import",
        ImportFiles([reading], replace(target, allow_loss=agreed, successors=successors)),
        on_done=reset_widgets,
        type="primary",
        disabled=bool(found) and not agreed,
    )


def _ask_successors(loss: EditionLoss) -> Iterator[tuple[int, int]]:
    st.warning(plain(loss.headline) + " To keep both, import it as a new dictionary.")
    for word in loss.decided[:_MOST_ASKED]:
        if successor := _ask_successor(loss.edition, word):
            yield word.id, successor
    if rest := loss.decided[_MOST_ASKED:]:
        with st.expander(f"Further words whose decisions are kept aside ({len(rest):,})"):
            st.dataframe({"Word": list(map(word_line, rest))}, hide_index=True)


def _ask_successor(edition: Edition, word: Word) -> int:
    others = ", ".join(map(marked_headword, partners(store(), word)[:5]))
    subject = plain(f"{word_line(word)[:120]}, decided with {others}")
    lines = {r.lexeme_id: word_line(r.entry)[:120] for r in possible_successors(edition, word)}
    if not lines:
        st.caption(f"{subject}: no new word resembles it, so its decisions are kept aside.")
        return 0
    return st.selectbox(
        f"{subject}. Which word is it now?",
        [0, *lines],
        format_func=lambda id_: lines.get(id_, _NO_SUCCESSOR),
        key=f"successor {word.id} {hash(tuple(lines.items()))} {changes_made()}",
    )
