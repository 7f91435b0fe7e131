"""The default cognate ranker."""

from core.cognates.ranker.explanation import AlignmentColumn, Explanation, Reason
from core.cognates.ranker.model import Ranker

__all__ = ["AlignmentColumn", "Explanation", "Ranker", "Reason"]
