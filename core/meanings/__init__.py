"""One meaning space for the words of every language, and sentiment in it."""
