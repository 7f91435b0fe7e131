"""Killing Kinword's processes at random moments, and checking what the store kept.

A victim does one kind of work without end, through the use cases that pages and the worker call,
and prints each piece once it is acknowledged. The speed benchmark repeats it 100 times.
"""

import itertools
import random
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from unittest import mock

from core.io.files import File
from core.news.ratings import Answers, Rating
from db import runs, schema, snapshots
from db.lexicon import words
from db.news import ratings
from db.review import decisions
from db.review.decision_cache import decision_cache
from db.runs import State
from db.store import STORE_FILE, Store
from kinword import APP_FOLDER
from kinword.cognates.ranking import RankingJob
from kinword.lexicon.importing import import_files
from kinword.lexicon.starter import load_starter_if_empty
from kinword.review.reviewing import deliver
from kinword.tables.editions import list_tables
from tests.support.trial_migration import next_release

SAMI = RankingJob("sme", "sms")
WORDS_AN_IMPORT = 500
LONGEST_WAIT_SECONDS = 0.6


def importing(store, name, rng):
    for number in itertools.count():
        listed = "".join(f"{name}x{number}x{n}\n" for n in range(WORDS_AN_IMPORT))
        import_files(store, [File(f"{name}-{number}.tsv", f"word\n{listed}".encode())], "xxx")
        yield f"{name}x{number}"


def deciding(store, name, rng):
    north, skolt = (words.words(store, language) for language in (SAMI.a, SAMI.b))
    for number in itertools.count():
        pair = {"a": rng.choice(north).id, "b": rng.choice(skolt).id}
        uid = f"{name}-{number}"
        deliver(store, [pair | {"uid": uid, "verdict": "unrelated", "author": name, "note": ""}])
        yield uid


def rating(store, name, rng):
    version = list_tables(store)[0].version_id
    for number in itertools.count():
        rater = f"{name}-{number}"
        ratings.record_rating(
            store, version, Rating(rater, "FIN", "trivial", "Text.", Answers(1, 4, 7))
        )
        yield rater


def training(store, name, rng):
    while True:
        yield str(SAMI.run_now(store).id)


def migrating(store, name, rng):
    schema.MIGRATIONS = store.home / "next-release"
    for number in itertools.count():
        copy = store.home / "copies" / f"{name}-{number}"
        copy.mkdir(parents=True)
        schema.copy_database(store.path, copy / STORE_FILE)
        (copy / "whole").touch()
        Store.open(copy).close()
        yield copy.name


WORK = {work.__name__: work for work in (importing, deciding, rating, training, migrating)}


def crash(home: Path, *, kills: int, seed: int) -> Counter[str]:
    """Kill each kind of work in turn, and check the store. Counts what was acknowledged."""
    rng, store = random.Random(seed), Store.open(home)
    load_starter_if_empty(store)
    next_release(home / "next-release")
    acknowledged = {kind: set() for kind in WORK}
    for number, kind in zip(range(kills), itertools.cycle(WORK)):
        acknowledged[kind] |= kill_during(kind, home, f"k{number}", rng)
        check(store, acknowledged)
    SAMI.run_now(store)
    assert not runs.history(store, SAMI.kind, states=[State.RUNNING, State.FAILED])
    return Counter({kind: len(pieces) for kind, pieces in acknowledged.items()})


def kill_during(kind, home, name, rng):
    command = [sys.executable, "-m", __name__, kind, str(home), name]
    with subprocess.Popen(command, cwd=APP_FOLDER, stdout=subprocess.PIPE, text=True) as victim:
        first = victim.stdout.readline()
        time.sleep(rng.uniform(0, LONGEST_WAIT_SECONDS))
        victim.kill()
        lines = [first, *victim.stdout]
    assert victim.returncode == -signal.SIGKILL, f"{kind} ended by itself"
    return {line.strip() for line in lines if line.endswith("\n")}


def check(store, acknowledged):
    assert snapshots.is_sound(store.path)
    assert acknowledged["deciding"] <= {decision.uid for decision in decision_cache(store).log}
    assert acknowledged["rating"] <= {rating.rater for rating in ratings.ratings(store)}

    imported = Counter(word.headword.rpartition("x")[0] for word in words.words(store, "xxx"))
    assert acknowledged["importing"] <= set(imported)
    assert set(imported.values()) <= {WORDS_AN_IMPORT}, "half an import was kept"

    assert all(runs.get(store, int(id_)).state is State.DONE for id_ in acknowledged["training"])
    if active := SAMI.active(store):
        assert len(SAMI.result(store, active))
        assert SAMI.scorer(store, active)

    for whole in store.home.glob("copies/*/whole"):
        check_migration(store, whole.parent)
        shutil.rmtree(whole.parent)


def check_migration(store, copy):
    with mock.patch.object(schema, "MIGRATIONS", store.home / "next-release"):
        migrated = Store.open(copy)
    assert snapshots.is_sound(migrated.path)
    assert decisions.revision(migrated) == decisions.revision(store)
    assert words.words(migrated, SAMI.a) == words.words(store, SAMI.a)
    migrated.close()


if __name__ == "__main__":
    kind, home, name = sys.argv[1:]
    for piece in WORK[kind](Store.open(Path(home)), name, random.Random(name)):
        sys.stdout.write(f"{piece}\n")
        sys.stdout.flush()
