"""Sentence-ordering models: which a store offers, loading them and training them."""
