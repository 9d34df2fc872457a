"""The man page and the completions know every option, and offer only what the program accepts."""

import re
import shlex
import unittest

from installed import bash_offers, prefix, run, scratch_folder, simrun


def flags() -> set[str]:
    return set(re.findall(r"--[a-z][a-z-]*", simrun("--help")))


def man_page() -> str:
    return run("groff", "-man", "-Tutf8", "-ww", "-P-cbou", prefix() / "share/man/man1/simrun.1")


def fish_offers(line: str) -> set[str]:
    script = prefix() / "share/fish/vendor_completions.d/simrun.fish"
    offers = run("fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script, line)
    return {offer.split("\t")[0] for offer in offers.splitlines()}


class ShellTest(unittest.TestCase):
    def test_man_page_has_an_entry_for_every_option(self) -> None:
        page = man_page()
        self.assertEqual(set(re.findall(r"^ {7}(?:-\w, )?(--[a-z-]+)(?: \S+)?(?:$| +[A-Z])", page, re.M)), flags())
        self.assertRegex(page, r"--start N\s+Replace the count")
        self.assertNotRegex(page, "troff|Excludes:|@[A-Z_]+@")

    def test_man_page_examples_run(self) -> None:
        examples = re.findall(r"^ {14}simrun (.*)", man_page().split("EXAMPLES")[1], re.M)
        self.assertEqual(len(examples), 4)
        for example in examples:
            simrun(*shlex.split(example), folder=prefix() / "share/doc/simrun/examples")

    def test_bash_offers_options_and_their_values(self) -> None:
        self.assertEqual(bash_offers("simrun --"), flags())
        self.assertEqual(bash_offers("simrun --format "), {"csv", "html", "json", "text"})
        self.assertEqual(bash_offers("simrun --warmup "), {"auto"})
        self.assertEqual(bash_offers("simrun --show names,ma"), {"names,matrices"})
        self.assertEqual(bash_offers("simrun --explain sei"), {"SEIZE"})
        self.assertEqual(bash_offers("simrun --start "), set())

    def test_bash_offers_files(self) -> None:
        folder = scratch_folder()
        (folder / "shop.gps").touch()
        (folder / "shop.html").touch()
        (folder / "shared").mkdir()
        self.assertEqual(bash_offers("simrun --check sh", folder), {"shop.gps", "shared"})
        self.assertEqual(bash_offers("simrun -o sh", folder), {"shop.gps", "shop.html", "shared"})
        self.assertEqual(bash_offers("simrun --allow-path sh", folder), {"shared"})

    def test_every_offered_word_is_explained(self) -> None:
        words = bash_offers("simrun --explain ")
        self.assertLessEqual({"SEIZE", "START", "QT", "NORMAL"}, words)
        for word in words:
            simrun("--explain", word)

    def test_fish_offers_options_and_their_values(self) -> None:
        self.assertEqual(fish_offers("simrun --"), flags())
        self.assertEqual(fish_offers("simrun --format j"), {"json"})
        self.assertEqual(fish_offers("simrun --show names,ma"), {"names,matrices"})

    def test_zsh_is_told_of_every_option(self) -> None:
        script = prefix() / "share/zsh/site-functions/_simrun"
        told = run("zsh", "-fc", '_arguments() { print -rl -- "$@"; }; source "$1"', "zsh", script)
        self.assertEqual(set(re.findall(r"^\*?(--[a-z-]+)=?\[", told, re.M)), flags())
