"""The options that the cognate benchmarks share."""

from argparse import ArgumentParser


def option_parser(description: str | None, *, peers: bool = True) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    if peers:
        parser.add_argument(
            "--peers", action="store_true", help="also SCA and LexStat, which are slow until cached"
        )
    return parser
