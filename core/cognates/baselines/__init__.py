"""The cognate methods of Soisalon-Soininen (2023), chapters 4 and 5. They see spelling only."""

from pathlib import Path

SHIPPED = Path(__file__).parent / "weights"
