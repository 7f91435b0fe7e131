"""The entry point of `kinword` and `python -m kinword`."""

import sys


def start() -> None:
    """Ctrl-C gives no traceback, even while the commands are still being imported."""
    try:
        from kinword.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
