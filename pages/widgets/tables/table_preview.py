"""The import step: how a file was understood, a way to correct that, and keeping the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.errors import KinwordError
from core.tables.choices import (
    NO_AREA,
    DateOrder,
    DecimalMark,
    Question,
    ReadingChoices,
    ShareScale,
)
from core.tables.cube import DimensionRole
from core.tables.listing import summary
from core.tables.readers.sheet import HEADINGS
from core.tables.reading import TableReading, read_table
from core.tables.recipe import Recipe
from kinword.actions import Receipt
from kinword.tables import editions
from kinword.tables.actions import KeepTable, RefreshTable
from kinword.tables.editions import StoredTable, TableEdition
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain, show_problems, with_commands
from pages.widgets.tables.table_choice import choose_table
from pages.widgets.tables.table_contents import ContentsForm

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
    """A file under preview. The options for columns and sheets accumulate over its readings."""

    edition: TableEdition
    into: StoredTable | None
    outcome: TableReading | KinwordError | None = None
    form: ContentsForm | None = None
    key: str = field(default_factory=lambda: uuid4().hex)
    columns: dict[str, None] = field(default_factory=dict)
    sheets: dict[str, None] = field(default_factory=dict)

    def widget(self, choice: str) -> str:
        """The key of the widget for a field of `ReadingChoices`, which starts with its value."""
        key, value = f"{self.key}_{choice}", getattr(self.edition.choices, choice)
        if key not in st.session_state:
            st.session_state[key] = list(value) if isinstance(value, tuple) else value or None
        return key

    def typed(self) -> TableEdition:
        """The edition with all that the widgets hold by now. An empty one means automatic."""
        held = {f.name: st.session_state[self.widget(f.name)] for f in fields(ReadingChoices)}
        given: dict[str, Any] = {
            name: tuple(v) if isinstance(v, list) else v for name, v in held.items() if v
        }
        recipe = self.form.recipe() if self.form else self.edition.recipe
        return replace(self.edition, choices=ReadingChoices(**given), recipe=recipe)


def begin_preview(edition: TableEdition, *, into: StoredTable | None = None) -> None:
    st.session_state[_PENDING] = _Pending(edition, into)


def is_previewing() -> bool:
    return _PENDING in st.session_state


def show_preview() -> None:
    pending: _Pending = st.session_state[_PENDING]
    st.subheader(plain(f"Check {pending.edition.file.name}"), anchor=False)
    earlier, pending.edition = pending.edition.choices, pending.typed()
    outcome = pending.outcome
    with st.container(), st.spinner("Reading the file…"):
        if outcome is None or pending.edition.choices != earlier:
            outcome = _read(pending)
    with st.container():  # One element, so that the choices below stay open between readings.
        if isinstance(outcome, TableReading):
            _show_reading(pending, outcome)
        elif isinstance(outcome, Question):
            _ask(pending, outcome)
        else:
            st.error(with_commands(outcome), icon=":material/error:")
    _show_choices(pending)
    if pending.form:
        pending.form.show()
    else:
        st.button("Cancel", on_click=_end)


def _read(pending: _Pending) -> TableReading | KinwordError:
    pending.form = None
    try:
        pending.outcome = reading = read_table(pending.edition.file, pending.edition.choices)
    except KinwordError as error:
        pending.outcome = error
        return error
    pending.form = ContentsForm(reading.table, pending.edition.recipe)
    for part in reading.understood:
        is_header = part.name == HEADINGS and part.role is DimensionRole.SERIES
        pending.columns |= dict.fromkeys([part.name, *(part.examples if is_header else ())])
    pending.sheets |= dict.fromkeys(reading.sheets)
    return reading


def _end() -> None:
    st.session_state.pop(_PENDING, None)


def _ask(pending: _Pending, question: Question) -> None:
    key = f"{pending.key}_answer_{question.choice}"

    def take_answer() -> None:
        if answer := (st.session_state[key] or "").strip():
            typed = int(answer) if question.choice == "header_row" else answer
            st.session_state[pending.widget(question.choice)] = typed

    st.info(plain(question), icon=":material/help:")
    with st.form(f"{key}_form", border=False):
        if answers := question.answers:
            captions = [plain(meaning) for meaning in answers.values()]
            st.radio("Your answer", list(answers), None, plain, key=key, captions=captions)
        else:
            st.text_input("Your answer", key=key)
        st.form_submit_button("Go on", type="primary", on_click=take_answer)


def _show_reading(pending: _Pending, reading: TableReading) -> None:
    into = pending.into
    doubt = editions.mismatch(store(), into, reading.table) if into else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(summary(reading.table)), width="stretch")
        _offer_keeping(pending, is_doubtful=bool(doubt))
        st.button("Cancel", on_click=_end)
    if into and doubt:
        st.warning(plain(f"This file may not be an edition of “{into.title}”. {doubt}"))
    if doubts := pending.edition.recipe.applied_to(reading.table).doubts:
        questions = " ".join(doubt.question for doubt in doubts)
        st.info(plain(f"Once the table is kept, Kinword will ask: {questions}"))
    if reading.problems:
        st.warning("Parts of the file were not read. Mend them in the file, or keep the rest.")
        show_problems(reading.problems)
    rows = [
        (_ROLE_NAMES[part.role], part.name, part.size, "; ".join(part.examples[:4]))
        for part in reading.understood
    ]
    headings = ["Read as", "In the file", "Distinct", "Such as"]
    st.dataframe([dict(zip(headings, row, strict=True)) for row in rows], hide_index=True)


def _offer_keeping(pending: _Pending, *, is_doubtful: bool) -> None:
    if pending.into:
        action_button(
            "Keep as a new version",
            RefreshTable(pending.into.id, pending.edition),
            complete=lambda action: replace(action, edition=pending.typed()),
            on_done=_open_kept,
            type="secondary" if is_doubtful else "primary",
        )
    if pending.into and is_doubtful:
        st.button("Read as a new table", type="primary", on_click=_detach, args=(pending,))
    if not pending.into:
        action_button(
            "Keep this table",
            KeepTable(pending.edition),
            complete=lambda _: KeepTable(pending.typed()),
            on_done=_open_kept,
            type="primary",
        )


def _detach(pending: _Pending) -> None:
    begin_preview(replace(pending.edition, choices=ReadingChoices(), recipe=Recipe()))


def _open_kept(receipt: Receipt) -> None:
    choose_table(receipt.created)
    _end()


def _show_choices(pending: _Pending) -> None:
    columns, key = list(pending.columns), pending.widget

    def pick(place: DeltaGenerator, label: str, choice: str, options: Iterable[str]) -> None:
        """Unless the list is closed, the user may type a name that no reading has turned up."""
        now = getattr(pending.edition.choices, choice)
        known = list(dict.fromkeys(str(option) for option in (*options, now) if option))
        is_open = isinstance(options, list)
        place.selectbox(
            label, known, None, key=key(choice), placeholder=_AUTOMATIC, accept_new_options=is_open
        )

    with st.expander("Correct the reading"):
        left, middle, right = st.columns(3)
        pick(left, "Column of areas", "area_column", [*columns, NO_AREA])
        pick(left, "Column of periods", "period_column", columns)
        pick(left, "Sheet", "sheet", list(pending.sheets))
        middle.multiselect(
            "Columns of values",
            list(dict.fromkeys([*columns, *pending.edition.choices.value_columns])),
            key=key("value_columns"),
            placeholder=_AUTOMATIC,
            accept_new_options=True,
        )
        middle.number_input(
            "Row of headings", 1, value=None, key=key("header_row"), placeholder=_AUTOMATIC
        )
        pick(right, "Decimal mark", "decimal", DecimalMark)
        pick(right, "Order in dates", "dates", DateOrder)
        pick(middle, "Shares are given as", "shares", ShareScale)
        for place, label, choice in (
            (left, "Period, if the file names none", "period"),
            (middle, "What is measured", "subject"),
            (right, "Encoding, if it is not Unicode", "encoding"),
            (right, "Unit", "unit"),
        ):
            place.text_input(label, None, key=key(choice), placeholder=_AUTOMATIC)
