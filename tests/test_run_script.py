"""`./run` with stub interpreters, which claim a version and a platform and install nothing."""

import shutil
import subprocess
import sys

import pytest

from kinword import APP_FOLDER

STUB = """#!{python}
import platform, sys
if sys.argv[1] == "-m":
    sys.exit("chose {name}")
sys.version_info = (3, {minor}, 0)
platform.mac_ver, platform.machine = lambda: ("{macos}",), lambda: "{machine}"
exec(sys.stdin.read())
"""


@pytest.mark.parametrize(
    ("minors", "macos", "machine", "said"),
    [
        ({"python3": 12, "python3.13": 13}, "", "x86_64", "chose python3\n"),
        ({"python3": 15, "python3.13": 13}, "", "x86_64", "chose python3.13"),
        ({"python3": 9, "python3.14": 14}, "14.5", "arm64", "chose python3.14"),
        ({"python3": 15}, "", "x86_64", "python3 is Python 3.15"),
        ({"python3": 12}, "15.1", "x86_64", "python3 is built for Intel Macs"),
        ({"python3": 12}, "13.6", "arm64", "python3 runs on macOS 13.6"),
    ],
)
def test_run_picks_a_python_that_has_wheels_or_says_why_not(tmp_path, minors, macos, machine, said):
    for name in ("run", "requirements.txt", "pyproject.toml"):
        shutil.copy(APP_FOLDER / name, tmp_path)
    (tools := tmp_path / "bin").mkdir()
    for name in ("bash", "cat", "cksum", "dirname"):
        (tools / name).symlink_to(shutil.which(name))
    for name, minor in minors.items():
        facts = {"name": name, "minor": minor, "macos": macos, "machine": machine}
        (tools / name).write_text(STUB.format(python=sys.executable, **facts))
        (tools / name).chmod(0o755)
    result = subprocess.run([tmp_path / "run"], env={"PATH": tools}, capture_output=True, text=True)
    assert said in result.stderr
    assert ("needs Python 3.11 to 3.14" in result.stderr) != said.startswith("chose")
