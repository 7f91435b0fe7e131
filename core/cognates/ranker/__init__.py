"""The default cognate ranker."""

from core.cognates.ranker.explanation import Reason
from core.cognates.ranker.model import Ranker
from core.cognates.ranker.unit_alignment import AlignmentColumn

__all__ = ["AlignmentColumn", "Ranker", "Reason"]
