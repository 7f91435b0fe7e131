"""The default cognate ranker."""

from core.cognates.ranker.explanation import Column, Explanation, Reason
from core.cognates.ranker.model import Ranker

__all__ = ["Column", "Explanation", "Ranker", "Reason"]
