"""The build, installed into a folder that is thrown away when the tests end."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["SIMRUN_BUILD"])


def scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="simrun-test-")
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def run(*command: str | Path, folder: Path | None = None, status: int = 0) -> str:
    """What the command prints, on both outputs."""
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, encoding="utf-8", check=False)
    if done.returncode != status:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stdout}")
    return done.stdout


@functools.cache
def prefix() -> Path:
    folder = scratch_folder() / "a prefix"
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


def simrun(*arguments: str | Path, folder: Path | None = None, status: int = 0) -> str:
    return run(prefix() / "bin/simrun", *arguments, folder=folder, status=status)


BASH_COMPLETION = r"""
source /usr/share/bash-completion/bash_completion
source "$1"
compopt() { :; }  # it works only at a prompt
COMP_LINE=$2 COMP_POINT=${#2}
read -ra COMP_WORDS <<<"$2"
[[ $2 != *' ' ]] || COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_simrun
printf '%s\n' "${COMPREPLY[@]}"
"""


def bash_offers(line: str, folder: Path | None = None) -> set[str]:
    script = prefix() / "share/bash-completion/completions/simrun"
    return set(run("bash", "-c", BASH_COMPLETION, "bash", script, line, folder=folder).split())
