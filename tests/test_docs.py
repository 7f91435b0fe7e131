"""The manual is true: its commands run, its links lead somewhere, and it leaves no command out."""

import hashlib
import json
import re
import shlex
from dataclasses import replace
from importlib.util import find_spec

import pytest
from openpyxl import Workbook
from typer.main import get_command

from kinword import APP_FOLDER, catalogue, cli
from kinword.home import data_folder
from kinword.lexicon.starter import load_starter_if_empty
from tests.support import articles, invented_forms, price_tables

PAGES = [APP_FOLDER / "README.md", *sorted(APP_FOLDER.glob("docs/**/*.md"))]
TEXTS = {str(page.relative_to(APP_FOLDER)): page.read_text(encoding="utf-8") for page in PAGES}
PAIRS = "guolli\tkueʹll\nčáhci\tčääʹcc\njuolgi\tjueʹlǧǧ\n"
FILES = {
    "wanted.txt": "guolli\nčáhci\n",
    "pairs.tsv": f"word_a\tword_b\n{PAIRS}",
    "decided.tsv": "lang_a\tword_a\tlang_b\tword_b\tverdict\nsme\tguolli\tsms\tkueʹll\tcognate\n",
    "prices.tsv": price_tables.prices(),
    "sentences.txt": "buorre guolli\n",
    "paragraphs.jsonl": json.dumps(["It had fallen before that.", "Inflation rose in May."]),
    "sets.tsv": "id\tA\tB\n"
    + "".join(f"{n}\tka{c}a\tko{c}e\n" for n, c in enumerate("hjklmnprstv")),
    "gaps.tsv": "id\tA\tB\n1\tkada\t?\n",
    "blanks.tsv": "tomo\t\tN;GEN;PL\n",
    "paradigms.tsv": invented_forms.tsv(invented_forms.rows(12)),
    "relative.tsv": invented_forms.tsv(invented_forms.rows()),
    "north.txt": "guolli\n",
    "skolt.txt": "kueʹll\n",
    "archive.txt": articles.archive_text(),
}
PUBLIC_DATA = {
    "dict-sme-nob": "lang\tword\nsme\tguolli\n",
    "dict-sms-mul": "lang\tword\nsms\tkueʹll\n",
    "dict-fin-nob": "lang\tword\nfin\tkala\n",
    "uralex": "lang\tword\tcognate_set\nfin\tkala\t1\nest\tkala\t1\n",
}


def commands_in(text):
    """The `kinword` lines of the `sh` blocks. `serve` never ends, and has tests of its own."""
    blocks = re.findall(r"^```sh\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    return [line[1:] for line in lines if line[:1] == ["kinword"] and line[1:2] != ["serve"]]


@pytest.fixture
def users_folder(store, tmp_path, monkeypatch):
    """The files that the examples name, and a catalogue of tiny sets that need no download."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KINWORD_MIRROR", "http://127.0.0.1:9")
    load_starter_if_empty(store)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    workbook = Workbook()
    for row in (["word", "gloss"], ["áhkku", "grandmother"]):
        workbook.active.append(row)
    workbook.save(tmp_path / "words.xlsx")
    data_folder().mkdir()
    tiny = {name: tiny_data_set(name, text.encode()) for name, text in PUBLIC_DATA.items()}
    monkeypatch.setattr(catalogue, "_all", lambda: tiny)


def tiny_data_set(name, content):
    path = f"{name}.tsv"
    (data_folder() / path).write_bytes(content)
    file = catalogue.Download("", "", path, path, hashlib.sha256(content).hexdigest())
    return replace(catalogue.data_set(name), files=(file,))


@pytest.mark.parametrize("page", [page for page, text in TEXTS.items() if commands_in(text)])
def test_the_commands_that_a_page_shows_run(page, users_folder, kinword):
    for arguments in commands_in(TEXTS[page]):
        result = kinword(*arguments)
        assert result.out or result.err, arguments


@pytest.mark.parametrize("command", get_command(cli.app).commands)
def test_every_command_is_in_the_list_of_commands(command):
    assert f"kinword {command}" in TEXTS["docs/commands.md"]


@pytest.mark.parametrize("page", TEXTS)
def test_links_and_benchmarks_exist(page):
    folder = (APP_FOLDER / page).parent
    links = re.findall(r"\]\((?!https?:)([^)#]+)", TEXTS[page])
    scripts = re.findall(r"python -m (benchmarks[a-z_.]*[a-z])", TEXTS[page])
    assert [link for link in links if not (folder / link).exists()] == []
    assert [script for script in scripts if not find_spec(script)] == []
