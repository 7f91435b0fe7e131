"""Inflection by analogy: a stem changed like one known form's, and the ending of another."""
