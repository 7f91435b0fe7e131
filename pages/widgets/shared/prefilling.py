"""Forms that show stored values, and keep what the user has typed when those values change."""

from collections.abc import Mapping

import streamlit as st

from core.errors import KinwordError


def prefilled(form: str, stored: Mapping[str, object]) -> dict[str, str]:
    """Fill a form's fields with the stored values, and return the key of each field's widget.

    A field follows the stored value unless the user has changed it. A widget's own default will not
    do: when that changes, what was typed is lost. Nor is a field given the value that it has,
    since the browser would put that over an edit that is still on its way.
    """
    keys, shown = {name: f"{form}_{name}" for name in stored}, st.session_state.get(f"{form} shown")
    for name, key in keys.items():
        if not shown or key not in st.session_state:
            st.session_state[key] = stored[name]
        elif stored[name] not in (shown[name], st.session_state[key]):
            if st.session_state[key] == shown[name]:
                st.session_state[key] = stored[name]
            else:
                st.session_state[f"{form} overtaken"] = True
    st.session_state[f"{form} shown"] = stored
    return keys


def reset_form(prefix: str) -> None:
    """Make the `prefilled` forms whose names begin so show the stored values again."""
    _take_marks(prefix, " shown", " overtaken")


def refuse_overtaken(prefix: str) -> None:
    """Raise once if a colleague has saved a field that the user was changing in these forms.

    Outside `st.form` each edit redraws the page, so an action's revision cannot tell.
    """
    if _take_marks(prefix, " overtaken"):
        raise KinwordError(
            "Not saved: a colleague has changed this meanwhile. Save again to keep yours."
        )


def _take_marks(prefix: str, *suffixes: str) -> list[object]:
    keys = [key for key in map(str, st.session_state) if key.startswith(prefix)]
    return [st.session_state.pop(key) for key in keys if key.endswith(suffixes)]
