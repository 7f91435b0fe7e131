"""How long things take, and how much memory they need. `__main__.py` runs the scenarios."""
