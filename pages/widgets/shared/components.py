"""Streamlit's custom components, made to end on their newest data.

The browser loads a component's script before each call. When new data arrives during the first
load, the calls can come in the wrong order, and the old data would stay on screen.
"""

import time
from collections.abc import Callable
from typing import Any

import streamlit as st

_IN_ORDER = """
export default function ({ data: [time, data], parentElement, ...rest }) {
  if (time < parentElement.dataTime) return;
  parentElement.dataTime = time;
  return render({ data, parentElement, ...rest });
}
"""


def component(name: str, *, js: str, html: str = "", css: str = "") -> Callable[..., Any]:
    """Used as `st.components.v2.component` is, but each call needs a `key`."""
    mount = st.components.v2.component(name, html=html, css=css, js=in_order(js))  # noqa: TID251

    def show(*, key: str, data: Any, **options: Any) -> Any:
        times = st.session_state.setdefault("component_data", {})
        if key not in times or times[key][1] != data:
            times[key] = time.time(), data
        return mount(key=key, data=list(times[key]), **options)

    return show


def in_order(js: str) -> str:
    """A component's script, changed to take data with its time and to ignore what is outdated."""
    return js.replace("export default ", "const render = ") + _IN_ORDER
