"""The application: use cases, the worker and the command line."""

import gc
import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel keeps app.py, core, db and pages in kinword/_app. A checkout has them beside kinword.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent

if str(APP_FOLDER) not in sys.path:
    sys.path.insert(0, str(APP_FOLDER))

# The app and the worker share the cores. Torch's threads otherwise spin while they wait for one.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

# Dictionaries are millions of long-lived objects. By default, a third of loading is collections.
gc.set_threshold(100_000, 20, 100)
