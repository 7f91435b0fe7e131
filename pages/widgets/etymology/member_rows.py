"""A row for each word of the etymon that is being edited, and a search that adds more."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core.etymology.etymon import Direction, Etymon, Member, Role
from core.lexicon.entries import Word
from pages.widgets.etymology.word_search import described, found_words
from pages.widgets.review.pair_table import headword, named
from pages.widgets.shared.prefilling import prefilled
from pages.widgets.shared.session import page_memory, store
from pages.widgets.shared.text import plain

_MOST_ROWS = 40
_WIDTHS = (13, 9, 9, 6, 5)
_OUT = "Take out"
_ROLES = {
    "Reflex": (Role.REFLEX, Direction.UNKNOWN),
    "Derivative of": (Role.DERIVATIVE, Direction.UNKNOWN),
    "Borrowed from": (Role.LOAN, Direction.BORROWER),
    "Lent to": (Role.LOAN, Direction.LENDER),
    "Loan with": (Role.LOAN, Direction.UNKNOWN),
}
_ROLE_NAMES = {meaning: name for name, meaning in _ROLES.items()}


def compact_name(word: Word) -> str:
    """For a narrow box."""
    return f"{headword(word)}, {word.language} {word.pos}".strip()


class MemberRows:
    """Words that were added but not yet saved are kept until the user leaves the page."""

    def __init__(self, form: str, etymon: Etymon) -> None:
        self._form, self._etymon = form, etymon
        self._added: list[Word] = page_memory().setdefault(f"{form} of {store().identity}", [])
        new = [Member(word) for word in self._added if word.id not in etymon.ids]
        self._members = [*etymon.members, *new]
        self._keys: dict[int, dict[str, str]] = {}

    def show(self) -> None:
        stored = len(self._etymon.members)
        for member in (*self._page(self._members[:stored]), *self._members[stored:]):
            self._show_row(member)
        search = prefilled(f"{self._form}_search", {"text": ""})["text"]
        hint = "Add a word: type it or its gloss. A reflex of another etymon merges the two."
        text = st.text_input(
            "Add a word", key=search, placeholder=hint, label_visibility="collapsed"
        )
        with st.container(horizontal=True, gap="xsmall"):
            for word, label in found_words(text, frozenset(m.word.id for m in self._members)):
                key, adding = f"{self._form}_add_{word.id}", (word, search)
                st.button(label, key, icon=":material/add:", on_click=self._add, args=adding)

    def typed(self) -> tuple[Member, ...]:
        return tuple(filter(None, map(self._typed, self._members)))

    def forget_added(self) -> None:
        self._added.clear()

    def _page(self, members: list[Member]) -> list[Member]:
        starts = range(0, len(members), _MOST_ROWS)
        if len(starts) == 1:
            return members
        label = f"{len(members):,} words, {_MOST_ROWS} at a time. Save before you turn the page."
        start = st.selectbox(label, starts, format_func=lambda at: named(members[at].word))
        return members[start : start + _MOST_ROWS]

    def _add(self, word: Word, search: str) -> None:
        self._added.append(word)
        st.session_state[search] = ""

    def _show_row(self, member: Member) -> None:
        word = member.word
        others = [m for m in self._members if m is not member and m.role is not Role.DERIVATIVE]
        others.sort(key=lambda m: m.word.language != word.language)
        names = {m.word.id: compact_name(m.word) for m in others}
        stored = {
            "role": _ROLE_NAMES[member.role, member.direction],
            "base": member.base or next(iter(names), None),
            "stratum": member.stratum,
            "doubtful": member.doubtful,
        }
        keys = self._keys[word.id] = prefilled(f"{self._form}_{word.id}", stored)
        title, role, base, stratum, doubt = st.columns(
            _WIDTHS, gap="xsmall", vertical_alignment="center"
        )

        def field(name: str) -> dict[str, Any]:
            label = plain(f"{name.capitalize()} of {named(word)}")
            return {"label": label, "key": keys[name], "label_visibility": "collapsed"}

        is_in_grid = member in self._etymon.in_role(Role.REFLEX)
        title.markdown(plain(named(word) if is_in_grid else described(word)))
        chosen = role.selectbox(options=[*_ROLES, _OUT], **field("role"))
        if chosen not in ("Reflex", _OUT):
            base.selectbox(options=names, format_func=names.__getitem__, **field("base"))
        if member.stratum or (chosen in _ROLES and _ROLES[chosen][0] is Role.LOAN):
            stratum.text_input(placeholder="Stratum", **field("stratum"))
        doubt.checkbox("Doubt", key=keys["doubtful"])

    def _typed(self, member: Member) -> Member | None:
        keys = self._keys.get(member.word.id)
        if keys is None:
            return member
        state = st.session_state
        typed = {name: state[key] for name, key in keys.items() if key in state}
        if (chosen := typed.pop("role")) == _OUT:
            return None
        role, direction = _ROLES[chosen]
        return replace(member, role=role, direction=direction, **typed)
