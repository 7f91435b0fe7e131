"""Models that put a paragraph's sentences in order, learned from published articles."""
