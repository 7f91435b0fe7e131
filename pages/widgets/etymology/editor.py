"""Editing all of an etymon in place, to be saved in one step."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from core.errors import KinwordError
from core.etymology.etymon import Citation, DonorForm, Etymon, ProtoForm
from kinword.etymology.actions import SaveEtymon
from kinword.etymology.etymons import bibliography
from pages.widgets.etymology.member_rows import MemberRows, compact_name
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.prefilling import prefilled, refuse_overtaken, reset_form
from pages.widgets.shared.session import reviewer, store

Item = TypeVar("Item", ProtoForm, DonorForm, Citation)
_Field = Callable[..., object]


def offer_editing(etymon: Etymon) -> None:
    reviewer()
    form = f"etymon_{etymon.number}"
    members = MemberRows(form, etymon)
    with st.container(gap="xsmall", key="paired_members"):
        members.show()
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall", key="paired_proto_forms"):
        proto_forms = _rows(f"{form}_proto", etymon.proto_forms, ProtoForm(""), _proto_fields())
    with right, st.container(gap="xsmall", key="paired_citations"):
        citations = _rows(f"{form}_cited", etymon.citations, Citation(""), _citation_fields(etymon))
    with st.container(key="paired_donors"):
        donors = _rows(f"{form}_donor", etymon.donors, DonorForm(""), _donor_fields(etymon))
    note = prefilled(f"{form}_text", {"note": etymon.note})["note"]
    st.text_area("Note", key=note, height=68)

    def as_typed(_: SaveEtymon) -> SaveEtymon:
        refuse_overtaken(f"{form}_")
        lists: dict[str, Any] = {
            "proto_forms": proto_forms(),
            "citations": citations(),
            "donors": donors(),
        }
        text = st.session_state[note].strip()
        return SaveEtymon(replace(etymon, members=members.typed(), note=text, **lists))

    def reset(*_: object) -> None:
        reset_form(f"{form}_")
        members.forget_added()

    with st.container(horizontal=True, vertical_alignment="center"):
        action_button(
            "Save",
            SaveEtymon(etymon),
            complete=as_typed,
            on_done=reset,
            key=f"save_{form}",
            type="primary",
        )
        st.button("Discard changes", type="tertiary", on_click=reset)
        st.caption("To remove a proto-form, source or donor form, empty its row.")


def _rows(
    form: str, items: Sequence[Item], empty: Item, widgets: Mapping[str, tuple[int, _Field]]
) -> Callable[[], tuple[Item, ...]]:
    """A row of widgets, each with its width, for each item and one more. Returns what reads them.

    A row is keyed by its item, so that a colleague's save cannot move typed text to another.
    """
    rows = [
        prefilled(f"{form}_{hash(item)}", {name: _shown(item, name) for name in widgets})
        for item in dict.fromkeys((*items, empty))
    ]
    widths = [width for width, _ in widgets.values()]
    for number, keys in enumerate(rows):
        columns = st.columns(widths, gap="xsmall", vertical_alignment="bottom")
        for column, (name, (_, widget)) in zip(columns, widgets.items(), strict=True):
            with column:
                widget(key=keys[name], label_visibility="collapsed" if number else "visible")
    return partial(_typed, empty, rows)


def _shown(item: object, name: str) -> object:
    """A select box takes None for "nothing chosen", so the root as a borrower is 0."""
    value = getattr(item, name)
    return 0 if value is None else value


def _typed(empty: Item, rows: Sequence[Mapping[str, str]]) -> tuple[Item, ...]:
    """A row counts if it has its first field. A new row without that is an oversight."""

    def item(keys: Mapping[str, str]) -> Item:
        values = {name: st.session_state[key] or getattr(empty, name) for name, key in keys.items()}
        stripped: Any = {name: v.strip() if isinstance(v, str) else v for name, v in values.items()}
        return replace(empty, **stripped)

    items, needed = [item(keys) for keys in rows], fields(empty)[0].name
    if items[-1] != empty and not getattr(items[-1], needed):
        raise KinwordError(f"A new row lacks its {needed}. Fill that in, or empty the row.")
    return tuple(dict.fromkeys(one for one in items if getattr(one, needed)))


def _text(label: str, placeholder: str) -> _Field:
    return partial(st.text_input, label, placeholder=placeholder)


def _proto_fields() -> dict[str, tuple[int, _Field]]:
    return {"level": (1, _text("Level", "e.g. PS")), "form": (2, _text("Proto-form", "*…"))}


def _citation_fields(etymon: Etymon) -> dict[str, tuple[int, _Field]]:
    works = bibliography(store())
    in_order = sorted(works, key=lambda key: works[key].short)
    source = partial(
        st.selectbox,
        "Source",
        dict.fromkeys(("", *(c.source for c in etymon.citations), *in_order)),
        format_func=lambda key: f"{works[key].short} [{key}]" if key in works else key,
        accept_new_options=True,
        placeholder="Choose or type",
    )
    return {"source": (2, source), "pages": (1, _text("Pages", ""))}


def _donor_fields(etymon: Etymon) -> dict[str, tuple[int, _Field]]:
    names = {0: "The root"} | {
        member.word.id: compact_name(member.word) for member in etymon.members
    }
    return {
        "language": (4, _text("Donor language", "")),
        "form": (4, _text("Donor form", "")),
        "gloss": (4, _text("Its gloss", "")),
        "stratum": (3, _text("Stratum", "")),
        "borrower": (4, partial(st.selectbox, "Source of", names, format_func=names.get)),
        "doubtful": (3, lambda key, **_: st.checkbox("Doubt", key=key)),
    }
