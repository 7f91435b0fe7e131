"""Streamlit pages, one a file. They hold layout only."""
