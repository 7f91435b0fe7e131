"""Backup: save the whole store to one file, or bring one back."""

import streamlit as st

from kinword.backups import saved_backups
from kinword.backups.actions import MakeBackup, RestoreBackup
from pages.widgets.shared.actions import action_button
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

_SHOWN_AT_FIRST = 10


def offer_restore(action: RestoreBackup, key: str) -> None:
    """The question closes after a restore, since its key holds the store's identity."""
    key = f"restore-{key}-{store().identity}"
    with st.popover("Restore", key=key, on_change="rerun") as question:
        if question.open:
            st.write(f"Replace the store, for everyone, with **{plain(action.title)}**?")
            st.caption("The store as it is now is backed up first, and will be in the list.")
            action_button("Restore this backup", action, key=f"{key}-yes", type="primary")


st.caption("A backup holds every dictionary, decision, table, draft, rating and model.")
saving, uploading = st.columns(2, border=True)

with saving:
    st.subheader("Back up")
    st.write("Everyone can go on working meanwhile.")
    action_button("Make a backup", MakeBackup(), type="primary")

with uploading:
    st.subheader("Restore from a file")
    upload = st.file_uploader("Backup file", type="zip", key=f"backup-file-{store().identity}")
    st.caption("For a larger file, run `kinword restore FILE`.")
    if upload:
        offer_restore(RestoreBackup(upload, upload.name), upload.file_id)

st.subheader("Backups on this machine")
backups = saved_backups(store().home)
if not backups:
    st.caption("There are none yet.")
if len(backups) > _SHOWN_AT_FIRST and not st.toggle(f"Show all {len(backups)}"):
    backups = backups[:_SHOWN_AT_FIRST]
for backup in backups:
    name = backup.path.name
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(f"{backup.title} · {max(backup.megabytes, 0.1):,.1f} MB", width="stretch")
        st.download_button(
            "Download", backup.path.read_bytes, name, "application/zip", key=name, on_click="ignore"
        )
        offer_restore(RestoreBackup(backup.path, backup.title), name)
