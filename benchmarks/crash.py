"""Kill Kinword at 100 seeded random moments. It stops at the first thing that is lost."""

import os
import tempfile
from pathlib import Path

from tests.crashing import WORK, crash

KILLS = 100


def main() -> None:
    os.environ["KINWORD_ENCODER"] = "none"
    with tempfile.TemporaryDirectory() as folder:
        acknowledged = crash(Path(folder), kills=KILLS, seed=0)
    print("| Killed while | Kills | Acknowledged, and all found again |\n|---|---|---|")
    for kind, count in acknowledged.items():
        print(f"| {kind} | {KILLS // len(WORK)} | {count:,} |")


if __name__ == "__main__":
    main()
