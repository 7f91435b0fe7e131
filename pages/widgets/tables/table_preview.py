"""The import step: how a file was understood, a way to correct that, and keeping the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import KinwordError
from core.tables.choices import NO_AREA, DateOrder, DecimalMark, Question
from core.tables.cube import DimensionRole
from core.tables.listing import summary
from core.tables.readers.sheet import HEADINGS
from core.tables.reading import TableReading, read_table
from kinword.tables import editions
from kinword.tables.editions import StoredTable, TableEdition
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems
from pages.widgets.tables.table_choice import choose_table
from pages.widgets.tables.table_contents import show_contents

_PENDING = "pending_table"
_AUTOMATIC = "Automatic"
_ROLE_NAMES = {
    DimensionRole.AREA: "Areas",
    DimensionRole.PERIOD: "Periods",
    DimensionRole.SERIES: "Series",
    DimensionRole.IGNORED: "Not used",
}


@dataclass
class _Pending:
    """`key` changes with each reading, so that widgets start afresh. Options only accumulate."""

    edition: TableEdition
    into: StoredTable | None
    outcome: TableReading | KinwordError | None = None
    key: str = ""
    columns: dict[str, None] = field(default_factory=dict)
    sheets: dict[str, None] = field(default_factory=dict)


def begin_preview(edition: TableEdition, *, into: StoredTable | None = None) -> None:
    st.session_state[_PENDING] = _Pending(edition, into)


def is_previewing() -> bool:
    return _PENDING in st.session_state


def show_preview() -> None:
    pending: _Pending = st.session_state[_PENDING]
    st.subheader(plain(f"Check {pending.edition.file.name}"), anchor=False)
    outcome = pending.outcome or _read(pending)
    if isinstance(outcome, TableReading):
        _show_reading(pending, outcome)
        return
    if isinstance(outcome, Question):
        _ask(pending, outcome)
    else:
        st.error(plain(outcome), icon=":material/error:")
    _show_choices(pending)
    st.button("Cancel", on_click=_end)


def _read(pending: _Pending) -> TableReading | KinwordError:
    pending.key = uuid4().hex
    try:
        with st.spinner("Reading the file…"):
            pending.outcome = reading = read_table(pending.edition.file, pending.edition.choices)
    except KinwordError as error:
        pending.outcome = error
        return error
    for part in reading.understood:
        is_header = part.name == HEADINGS and part.role is DimensionRole.SERIES
        pending.columns |= dict.fromkeys([part.name, *(part.examples if is_header else ())])
    pending.sheets |= dict.fromkeys(reading.sheets)
    return reading


def _choose(pending: _Pending, **changes: Any) -> None:
    pending.edition = replace(pending.edition, choices=replace(pending.edition.choices, **changes))
    pending.outcome = None
    st.rerun()


def _end() -> None:
    st.session_state.pop(_PENDING, None)


def _ask(pending: _Pending, question: Question) -> None:
    st.info(plain(question), icon=":material/help:")
    with st.form(f"{pending.key}_question", border=False):
        if answers := question.answers:
            captions = [plain(meaning) for meaning in answers.values()]
            answer = st.radio("Your answer", list(answers), None, plain, captions=captions)
        else:
            answer = st.text_input("Your answer")
        if st.form_submit_button("Go on", type="primary") and answer:
            typed = int(answer) if question.choice == "header_row" else answer.strip()
            _choose(pending, **{question.choice: typed})


def _show_reading(pending: _Pending, reading: TableReading) -> None:
    top = st.container(horizontal=True, vertical_alignment="center")
    top.markdown(plain(summary(reading.table)), width="stretch")
    if pending.into and not editions.continues(store(), pending.into, reading.table):
        st.warning(f"This file has none of the series of {plain(pending.into.title)}.")
    if reading.problems:
        st.warning("Some cells were not read. Mend them in the file, or keep the rest.")
        show_problems(reading.problems)
    rows = [
        (_ROLE_NAMES[part.role], part.name, part.size, "; ".join(part.examples[:4]))
        for part in reading.understood
    ]
    headings = ["Read as", "In the file", "Distinct", "Such as"]
    st.dataframe([dict(zip(headings, row, strict=True)) for row in rows], hide_index=True)
    _show_choices(pending)
    earlier = pending.edition.corrections
    corrections = earlier.then(show_contents(earlier.applied_to(reading.table), key=pending.key))
    if top.button("Keep as a new version" if pending.into else "Keep this table", type="primary"):
        _keep(pending, replace(pending.edition, corrections=corrections), reading)
    top.button("Cancel", on_click=_end)


def _keep(pending: _Pending, edition: TableEdition, reading: TableReading) -> None:
    into = pending.into
    kept = editions.save(store(), edition, reading.table, into=into.id if into else None)
    is_same = into is not None and kept.version_id == into.version_id
    st.session_state.table_notice = (
        "Nothing in the file has changed." if is_same else f"Kept {plain(kept.title)}."
    )
    choose_table(kept.id)
    _end()
    st.rerun()


def _show_choices(pending: _Pending) -> None:
    now, columns = pending.edition.choices, list(pending.columns)
    with st.expander("Correct the reading"), st.form(f"{pending.key}_choices", border=False):
        left, middle, right = st.columns(3)
        values = middle.multiselect(
            "Columns of values",
            list(dict.fromkeys([*columns, *now.value_columns])),
            list(now.value_columns),
            placeholder=_AUTOMATIC,
            accept_new_options=True,
        )
        header = middle.number_input(
            "Row of headings", 1, value=now.header_row or None, placeholder=_AUTOMATIC
        )
        changes = {
            "area_column": _pick(left, "Column of areas", [*columns, NO_AREA], now.area_column),
            "period_column": _pick(left, "Column of periods", columns, now.period_column),
            "sheet": _pick(left, "Sheet", list(pending.sheets), now.sheet),
            "value_columns": tuple(values),
            "header_row": header or 0,
            "subject": middle.text_input("What is measured", now.subject, placeholder=_AUTOMATIC),
            "decimal": _pick(right, "Decimal mark", DecimalMark, now.decimal, is_closed=True),
            "dates": _pick(right, "Order in dates", DateOrder, now.dates, is_closed=True),
            "unit": right.text_input("Unit", now.unit, placeholder=_AUTOMATIC),
        }
        if st.form_submit_button("Read again"):
            _choose(pending, **changes)


def _pick(
    place: DeltaGenerator, label: str, options: Iterable[str], now: str, *, is_closed: bool = False
) -> str:
    """Unless the list is closed, the user may type a name that no reading has turned up."""
    known = list(dict.fromkeys(str(option) for option in (*options, now) if option))
    at = known.index(now) if now else None
    picked = place.selectbox(
        label, known, at, placeholder=_AUTOMATIC, accept_new_options=not is_closed
    )
    return picked or ""
