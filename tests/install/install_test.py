"""What is installed works away from the checkout: the program, the library and the Debian packages."""

import hashlib
import shutil
import unittest

from installed import BUILD, SOURCE, prefix, run, scratch_folder, simrun

# A round takes 28 minutes: 10 to load, 12 there for 3 litres, and 6 back for 1.5. Fuel counts when a trip begins.
# The first truck delivers at 22, 50 ... 470, and the second 10 minutes later: 17 rounds each, by 485.
# Three keep the loader busy, so loads leave at 10, 20 ... 480, and 47 of those 48 have arrived.
HAULAGE = """\
fleet of 1: 340 tonnes, 76.5 litres
fleet of 2: 680 tonnes, 153 litres
fleet of 3: 940 tonnes, 214.5 litres
"""

# The SHA-256 of the files of examples/library in version 0.1.0.
FIRST_RELEASE = {
    "CMakeLists.txt": "c4f331e8db7a0d66cc0082065cd9d726c09930a80f82a38c8ec0a94b693f4110",
    "haulage.cpp": "abcad20a42a2a7c1b33b4dad2d6f7c79fc1f5d821adbbc47504554414ed9b4f5",
}


class InstallTest(unittest.TestCase):
    def test_installed_examples_run(self) -> None:
        examples = shutil.copytree(prefix() / "share/doc/simrun/examples", scratch_folder() / "examples")
        models = sorted(model.name for model in examples.glob("*.gps"))
        self.assertEqual(models, sorted(model.name for model in (SOURCE / "examples").glob("*.gps")))
        for model in models:
            self.assertRegex(simrun(model, folder=examples), "Simulation Report|ANOVA")

    def test_a_project_builds_against_the_library(self) -> None:
        for compiler in ("g++", "clang++"):
            with self.subTest(compiler):
                build = scratch_folder()
                run("cmake", "-S", prefix() / "share/doc/simrun/examples/library", "-B", build,
                    f"-DCMAKE_PREFIX_PATH={prefix()}", f"-DCMAKE_CXX_COMPILER={compiler}")
                run("cmake", "--build", build)
                self.assertEqual(run(build / "haulage"), HAULAGE)

    def test_that_project_is_as_it_was_first_released(self) -> None:
        """Users' programs must go on building. To change the example, keep a copy of it here, and build that too."""
        for file, digest in FIRST_RELEASE.items():
            self.assertEqual(hashlib.sha256((SOURCE / "examples/library" / file).read_bytes()).hexdigest(), digest)

    def test_the_guide_shows_that_project(self) -> None:
        guide = (SOURCE / "docs/library.md").read_text()
        for file in ("CMakeLists.txt", "haulage.cpp"):
            self.assertIn((SOURCE / "examples/library" / file).read_text(), guide)
        self.assertIn(HAULAGE, guide)

    def test_the_library_exports_none_of_its_insides(self) -> None:
        library, = prefix().glob("lib*/**/libsimrun.so")
        names = run("nm", "--dynamic", "--defined-only", "--demangle", library)
        self.assertIn("simrun::v1::Simulator::run_file", names)
        self.assertNotRegex(names, r" simrun::(?!v1::)\w+::\w+\(")

    def test_only_the_mpi_package_needs_mpi(self) -> None:
        folder = scratch_folder()
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder, folder=folder)
        package, = folder.glob("simrun_*.deb")
        needs = run("dpkg-deb", "--field", package, "Depends", "Recommends")
        self.assertRegex(needs, r"Depends: .*libedit.*\nRecommends: graphviz\n")
        self.assertNotIn("mpi", needs)
        contents = run("dpkg-deb", "--contents", package)
        for path in ("bin/simrun", "share/man/man1/simrun.1", "share/simrun/components/servers.gps"):
            self.assertIn(f"./usr/{path}\n", contents)
