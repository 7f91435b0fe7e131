"""The default cognate ranker."""

from core.cognates.ranker.explanation import Explanation, Reason
from core.cognates.ranker.model import Ranker
from core.cognates.ranker.unit_alignment import AlignmentColumn

__all__ = ["AlignmentColumn", "Explanation", "Ranker", "Reason"]
