"""Seeded damage to small sample files, for fuzzing the readers."""

import random
import re

_PIECES = [
    *(b"", b"\n", b"\r", b"\t", b",", b";", b'"', b"\\", b"%", b"<", b">", b"(", b"=", b":", b"."),
    *(b"0", b"-1", b"1e999", b"9" * 30, b"9" * 5000, b"null", b"[]", b"{}", b'""', b"true"),
    *(b"\0", b"\xff", "²".encode(), "٣".encode(), b"\\ud800", b"2199-12-31", b"../x", b"&x;"),
]
_TOKEN = re.compile(rb'"[^"]{0,40}"|\w+|.', re.DOTALL)


def damaged(data, count, seed=0):
    """Copies of the bytes with a few of their words, marks or lines changed, moved or cut."""
    chance = random.Random(seed)
    for _ in range(count):
        parts = _TOKEN.findall(data) if chance.random() < 0.8 else data.splitlines(keepends=True)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(parts) + 1)
            span = chance.choice([0, 1, 1, 1, 1, 2, 5, 20, len(parts)])
            parts[at : at + span] = [chance.choice(chance.choice([_PIECES, parts or _PIECES]))]
        yield b"".join(parts)
