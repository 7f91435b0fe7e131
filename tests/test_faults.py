import tempfile

from core.io.files import File


def test_a_fault_of_kinwords_own_gives_one_line_and_a_log(kinword, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(File, "read", lambda _: 1 / 0)
    (line,) = kinword("table", "a.csv", status=1).err.splitlines()
    (log,) = tmp_path.glob("kinword-*.log")
    assert str(log) in line
    assert "Traceback" in log.read_text()
