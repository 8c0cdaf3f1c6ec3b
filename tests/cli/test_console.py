"""A command's arguments and streams work alike on every system."""

import os
import subprocess
import sys
from dataclasses import replace

from designer.cli import main, output
from designer.storage import write_style
from tests.printing.reading import read_pdf
from tests.samples import IRON_CRANE

PROGRAM = [sys.executable, "-m", "designer"]


def test_commands_work_with_no_standard_output(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["cards", "karate", "-o", str(tmp_path / "karate.pdf")]) == 0
    assert main(["check", str(tmp_path / "missing.json")]) == 2
    sys.stdout.close()
    sys.stderr.close()
    assert "Eagle Claw" in read_pdf(tmp_path / "karate.pdf")[0].text


def test_redirected_output_keeps_every_letter(tmp_path):
    write_style(tmp_path / "judo.json", replace(IRON_CRANE, name="Jūdō 柔道"))
    # Linux then has an encoding as narrow as a code page of Windows.
    narrow = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    printed = subprocess.check_output([*PROGRAM, "check", tmp_path / "judo.json"], env=narrow)
    assert "Jūdō 柔道" in printed.decode("utf-8")


def test_a_reader_that_has_had_enough_is_no_error():
    command = [*PROGRAM, "roll", "--count", "3000", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as rolling:
        rolling.stdout.readline()
        rolling.stdout.close()
        assert rolling.stderr.read() == b""
    assert rolling.returncode == 0


def test_on_windows_a_wildcard_stands_for_its_files(tmp_path, monkeypatch):
    monkeypatch.setattr(output, "_IS_WINDOWS", True)
    monkeypatch.chdir(tmp_path)
    for name in ("[old] b.json", "[old] a.json", "c.json"):
        (tmp_path / name).touch()
    words = output.expand_wildcards(["check", "[old]*.json", "*.csv"])
    assert words == ["check", "[old] a.json", "[old] b.json", "*.csv"]
