"""Kill Kinword at 100 seeded random moments. It stops at the first thing that is lost."""

import os
import tempfile
from pathlib import Path

from benchmarks.markdown import print_header, print_row
from tests.support.crashing import WORK, crash

KILLS = 100


def main() -> None:
    os.environ["KINWORD_ENCODER"] = "none"
    with tempfile.TemporaryDirectory() as folder:
        acknowledged = crash(Path(folder), kills=KILLS, seed=0)
    print_header("Killed while", "Kills", "Acknowledged, and all found again")
    for kind, count in acknowledged.items():
        print_row(kind, KILLS // len(WORK), f"{count:,}")


if __name__ == "__main__":
    main()
