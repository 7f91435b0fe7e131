"""The inflection systems of Hauer et al. (2019)."""
