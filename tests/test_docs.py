"""The manual's commands and examples do what it shows."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from adaline_gui.files import problem_file
from adaline_gui.files.examples import EXAMPLES
from adaline_gui.launch import DEBIAN_PACKAGES
from adaline_gui.model.check.slips import CAUSES
from adaline_gui.model.form.resolve import resolve
from adaline_gui.model.problem.settings import SETTINGS

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
MANUAL = "\n".join(text for _, text in sorted(PAGES.items()))


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.skipif(sys.platform == "win32", reason="the commands are for a POSIX shell")
@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:30])
def test_commands_print_what_is_shown(block, tmp_path):
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        assert subprocess.check_output(command, shell=True, cwd=tmp_path, env=env).decode() == shown


def test_the_python_examples_give_what_is_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("pycon")), {}, "manual", None, 0
    )
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 5) == (0, True)


def test_the_sample_problem_file_opens():
    (text,) = blocks("toml")
    assert resolve(problem_file.loads(text)).patterns == 4


def test_every_setting_example_and_cause_is_in_the_manual():
    assert [name for name in [*SETTINGS, *EXAMPLES, *CAUSES] if f"`{name}`" not in MANUAL] == []


def test_links_lead_somewhere():
    links = [
        path.parent / to for path, text in PAGES.items() for to in re.findall(r"\]\(([^)#]+)", text)
    ]
    assert [link for link in links if not link.exists()] == []


def test_the_installer_has_every_package_that_the_launcher_names():
    assert set(DEBIAN_PACKAGES.split()) <= set(
        (ROOT / ".ci" / "debian-packages").read_text().split()
    )
