"""Getting words in, naming them in tables, and looking after the dictionaries that hold them."""
