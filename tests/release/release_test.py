"""The files of a release work away from the checkout. `./dev dist` runs this, with a Wine of its own."""

import os
import re
import subprocess
import tarfile
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

DIST = Path(os.environ["SIMRUN_DIST"])
DRIVE_C = Path(os.environ["WINEPREFIX"]) / "drive_c"
EXAMPLES = sorted(model.name for model in (Path(__file__).resolve().parents[2] / "examples").glob("*.gps"))
ENVIRONMENT = r"HKCU\Environment"
ENTRY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\simrun"


def run(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True,
                          encoding="utf-8", errors="replace").stdout


def the(pattern: str, folder: Path = DIST) -> Path:
    file, = folder.glob(pattern)
    return file


def user_path() -> str:
    return run("wine", "reg", "query", ENVIRONMENT, "/v", "Path").partition("_SZ")[2].strip()


def set_user_path(folders: str) -> None:
    run("wine", "reg", "add", ENVIRONMENT, "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", folders, "/f")


def is_registered() -> bool:
    return subprocess.run(["wine", "reg", "query", ENTRY], capture_output=True, check=False).returncode == 0


class ArchiveTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check_contents(self, folder: Path, *licensed: str) -> None:
        self.assertEqual((folder / "simrun.html").read_bytes(), the("simrun.html").read_bytes())
        self.assertTrue((folder / "docs/tutorial.md").exists())
        self.assertEqual(sorted(model.name for model in folder.glob("examples/*.gps")), EXAMPLES)
        for words in ("Boost Software License", "======== fmt", "GCC RUNTIME LIBRARY EXCEPTION", *licensed):
            self.assertIn(words, (folder / "licences.txt").read_text())

    def test_the_linux_program_needs_only_the_c_library_and_runs_the_examples(self) -> None:
        with tarfile.open(the("*.tar.gz")) as archive:
            archive.extractall(self.folder)
        folder = the("simrun-*", self.folder)
        self.check_contents(folder, "======== libedit")
        needed = re.findall(r"NEEDED +(\S+?)\.so", run("objdump", "--private-headers", folder / "simrun"))
        self.assertEqual({name for name in needed if not name.startswith("ld-linux")}, {"libc", "libm"})
        for model in EXAMPLES:
            self.assertRegex(run(folder / "simrun", model, folder=folder / "examples"), "Simulation Report|ANOVA")

    def test_the_windows_program_needs_only_the_system(self) -> None:
        with zipfile.ZipFile(the("*.zip")) as archive:
            archive.extractall(self.folder)
        folder = the("simrun-*", self.folder)
        self.check_contents(folder, "======== MinGW-w64")
        headers = run("x86_64-w64-mingw32-objdump", "--private-headers", folder / "simrun.exe")
        self.assertEqual(set(re.findall(r"DLL Name: (\w+)", headers.upper(), re.IGNORECASE)),
                         {"ADVAPI32", "KERNEL32", "MSVCRT", "SHELL32"})
        self.assertIn("0.863", run("wine", "simrun.exe", r"examples\barbershop.gps", folder=folder))

    def test_each_debian_package_has_the_licences(self) -> None:
        for name in ("simrun", "simrun-dev"):
            self.assertIn(f"./usr/share/doc/{name}/copyright\n", run("dpkg-deb", "--contents", the(f"{name}_*.deb")))


class InstallerTest(unittest.TestCase):
    def install(self) -> Path:
        run("wine", the("*-setup.exe"), "/S")
        self.assertTrue(is_registered())
        return the("users/*/AppData/Local/Programs/simrun", DRIVE_C)

    # The uninstaller starts a copy of itself, and returns. The entry in the registry is the last thing to go.
    def uninstall(self, folder: Path) -> None:
        run("wine", folder / "uninstall.exe", "/S")
        deadline = time.monotonic() + 120
        while is_registered():
            self.assertLess(time.monotonic(), deadline)

    def test_it_installs_and_takes_away_only_what_it_brought(self) -> None:
        set_user_path(r"%USERPROFILE%\bin;C:\Tools")
        changed_example = self.install() / "examples/bank.gps"
        changed_example.write_text("changed")
        folder = self.install()
        self.assertEqual(changed_example.read_text(), "changed")
        self.assertRegex(user_path(), r"^%USERPROFILE%\\bin;C:\\Tools;C:[^;]*\\Programs\\simrun$")
        self.assertIn("0.863", run("wine", folder / "simrun.exe", "barbershop.gps", folder=folder / "examples"))
        shortcut = the("users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/simrun.lnk", DRIVE_C)
        own_model = folder / "examples/моя.gps"
        own_model.touch()

        self.uninstall(folder)
        self.assertEqual(set(folder.rglob("*")), {own_model.parent, own_model, changed_example})
        self.assertFalse(shortcut.exists())
        self.assertEqual(user_path(), r"%USERPROFILE%\bin;C:\Tools")
        own_model.unlink()
        changed_example.unlink()

    def test_a_long_path_is_left_whole(self) -> None:
        folders = ";".join(rf"C:\Tools\{number}" for number in range(200))
        set_user_path(folders)
        folder = self.install()
        self.assertEqual(user_path(), folders)
        self.uninstall(folder)
        self.assertEqual(user_path(), folders)
        self.assertFalse(folder.exists())


if __name__ == "__main__":
    unittest.main()
