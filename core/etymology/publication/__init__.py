"""The etymological dictionary: its entries, their order, and its HTML and DOCX files."""
