"""Reading statistics tables: file → cube (readers/) → roles → table (assembly.py, labels/).

The sample sizes and majority thresholds of the heuristics are judgements. None is fitted.
"""
