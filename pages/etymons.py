"""Etymons: each root with its words in every language, to browse and to edit."""

import re
from typing import Any

import streamlit as st

from core.etymology.etymon import Etymon
from core.etymology.index import EtymonIndex
from core.etymology.publication.book import head_languages
from core.lexicon.languages import language_name
from kinword.etymology.browsing import EtymonFilter, find_etymons
from kinword.etymology.etymons import etymons
from kinword.lexicon import queries as lexicon
from pages.widgets.etymology.bibliography import show_bibliography
from pages.widgets.etymology.etymon_view import show_etymon, summary
from pages.widgets.etymology.word_search import offer_new_etymon
from pages.widgets.shared.dataframes import choose_row
from pages.widgets.shared.selection import open_view, url_choice
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_MOST_WAITING = 20


def show_etymons() -> None:
    with st.spinner("Gathering the etymons"):
        index = etymons(store())
    if not index:
        st.info("Confirm some pairs as cognates, and the etymons that they form appear here.")
        st.page_link("pages/review.py", label="Review candidates", icon=":material/keyboard:")
        offer_new_etymon()
        return
    listing, detail = st.columns([3, 7], gap="medium")
    with listing:
        with st.container(key="etymon_filters"):
            found = search()
            head = url_choice("Headwords in", head_languages(index), key="head", name=language_name)
        # The open etymon stays open when a change takes it out of the list.
        number = asked_number(index) or (found[0].number if found else 0)
        if number:
            st.query_params["number"] = str(number)
        st.caption(f"{len(found):,} of {len(index):,} etymons")
        if found:
            show_list(found, head)
        offer_new_etymon()
        if links := [f"[{n}](etymons?number={n})" for n in index.waiting[:_MOST_WAITING]]:
            st.caption(f"With notes, but without words now: {', '.join(links)}")
    with detail:
        if etymon := index.by_number.get(number):
            show_etymon(etymon, index, head)
        else:
            explain_absence(number, index)


def search() -> list[Etymon]:
    kept: dict[str, Any] = {"bind": "query-params", "on_change": forget_etymon}
    text = st.text_input("Search", placeholder="A word, gloss, note or number", key="q", **kept)
    kind = st.selectbox("Show", list(EtymonFilter), key="show", **kept) or EtymonFilter.ALL
    return find_etymons(store(), text, kind, lacking_language())


def lacking_language() -> str:
    """The address has its code. Streamlit's own binding would put its name there."""
    codes = sorted((language.code for language in lexicon.languages(store())), key=language_name)
    asked = st.query_params.get("lacks")
    st.session_state["lacking"] = asked if asked in codes else None

    def keep() -> None:
        st.query_params["lacks"] = st.session_state["lacking"] or []
        forget_etymon()

    options: dict[str, Any] = {"key": "lacking", "on_change": keep, "placeholder": "Any language"}
    return st.selectbox("Lacks a reflex in", codes, None, language_name, **options) or ""


def forget_etymon() -> None:
    st.query_params.pop("number", None)


def asked_number(index: EtymonIndex) -> int:
    """An address names an etymon by a number that it has had, or by words of it."""
    words = [int(word) for word in re.findall("[0-9]{1,18}", st.query_params.pop("word", ""))]
    numbers = [int(n) for n in re.findall("[0-9]{1,18}", st.query_params.get("number", ""))]
    number = numbers[0] if numbers else 0
    etymon = index.with_reflexes(words) or index.by_number.get(number)
    return etymon.number if etymon else number


def show_list(found: list[Etymon], head: str) -> None:
    numbers = [etymon.number for etymon in found]
    words = [("Conflict: " if e.conflicts else "") + summary(e, head) for e in found]
    choose_row({"No.": numbers, "Words": words}, list(map(str, numbers)), key="number", height=400)


def explain_absence(number: int, index: EtymonIndex) -> None:
    if not number:
        st.info("No etymon matches. Clear the search and the filters.")
    elif record := index.records.get(number):
        st.info(f"Etymon {number} has no words now. It is back once they are confirmed again.")
        kept = (*(proto.form for proto in record.content.proto_forms), record.content.note)
        st.caption(plain(" · ".join(filter(None, kept))))
    else:
        st.info(f"There is no etymon {number}. Choose one from the list.")


with open_view({"Entries": show_etymons, "Bibliography": show_bibliography}, key="part") as show:
    show()
