"""Backup: save the whole store to one file, or bring one back."""

import streamlit as st

from kinword.backups import dated_path, restore_backup, write_backup
from pages.widgets.shared.progress import with_progress
from pages.widgets.shared.session import store
from pages.widgets.shared.text import plain

st.title("Backup")
st.caption("A backup holds every dictionary, decision, table, draft, rating and model.")
saving, restoring = st.columns(2, border=True)

with saving:
    st.subheader("Back up")
    st.write("Everyone can go on working meanwhile.")
    if st.button("Make a backup", type="primary"):
        path = dated_path(store().home, "kinword")
        st.session_state.backup = with_progress(write_backup(store(), path))
    if (made := st.session_state.get("backup")) and made.exists():
        st.success(f"Saved as {plain(made.name)}. Keep a copy on another machine.")
        st.download_button("Download it", made.read_bytes, made.name, "application/zip")

with restoring:
    st.subheader("Restore")
    st.write("This replaces the store for everyone. The store as it is now is backed up first.")
    upload = st.file_uploader("Backup file", type="zip")
    st.caption("For a larger file, run `kinword restore FILE`.")
    if st.button("Restore this backup", disabled=upload is None) and upload:
        kept = with_progress(restore_backup(store().home, upload))
        st.success("Restored." + (f" The store as it was is in {plain(kept)}." if kept else ""))
