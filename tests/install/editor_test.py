"""The VS Code extension knows the whole language, and reads real messages.

Its patterns keep to what Python's regular expressions share with Oniguruma's and JavaScript's.
"""

import json
import re
import unittest

from installed import SOURCE, bash_offers, prefix, scratch_folder, simrun

EXTENSION = prefix() / "share/doc/simrun/docs/vscode"
CONTRIBUTES = json.loads((EXTENSION / "package.json").read_text())["contributes"]
RULES = json.loads((EXTENSION / CONTRIBUTES["grammars"][0]["path"]).read_text())["repository"]


def matched(rule: str, text: str) -> str:
    found = re.match(RULES[rule].get("match") or RULES[rule]["begin"], text)
    return found[0] if found else ""


def is_verb(word: str) -> bool:
    return matched("statement", word) == word or matched("procedure", word + " Name()") != ""


class EditorTest(unittest.TestCase):
    def test_grammar_has_every_word_of_the_language(self) -> None:
        for word in bash_offers("simrun --explain "):
            is_sna = matched("sna", word + "$Name") in (word, word + "$Name")
            self.assertTrue(is_verb(word) or is_sna or matched("library-procedure", word + "(") == word, word)

    def test_grammar_has_every_verb_as_a_verb(self) -> None:
        pages = "".join(page.read_text() for page in (SOURCE / "docs/reference").glob("*.md"))
        verbs = ", ".join(re.findall(r"^## ([A-Z, ]+)$", pages, re.M)).split(", ")
        self.assertIn("OPEN", verbs)
        self.assertEqual([verb for verb in verbs if not is_verb(verb)], [])

    def test_grammar_tells_a_label_from_a_verb(self) -> None:
        self.assertEqual(matched("statement", " QUEUE Report ; a name"), " QUEUE")
        self.assertEqual(matched("statement", "Start generate 5"), "Start generate")
        self.assertEqual(matched("statement", "10 Касса TEST GE P1,2"), "10 Касса TEST GE")

    def test_language_configuration_loads(self) -> None:
        configuration = json.loads((EXTENSION / CONTRIBUTES["languages"][0]["configuration"]).read_text())
        self.assertEqual(configuration["comments"]["lineComment"], ";")

    def test_matcher_reads_real_messages(self) -> None:
        folder = scratch_folder()
        (folder / "my shop.gps").write_text('GENERATE 1,2\n  INCLUDE "dock.gps"\nTERMINATE 1\n')
        (folder / "dock.gps").write_text("   ENTER Dock ; as in x:1:1: error: not a message\n")
        pattern = CONTRIBUTES["problemMatchers"][0]["pattern"]
        found = re.finditer(pattern["regexp"], simrun("my shop.gps", folder=folder, status=1), re.M)
        problems = [tuple(each[pattern[part]] for part in ("file", "line", "column", "severity")) for each in found]
        self.assertCountEqual(problems, [("my shop.gps", "1", "12", "warning"), ("dock.gps", "1", "10", "error"),
                                         ("my shop.gps", "2", "3", "note")])
