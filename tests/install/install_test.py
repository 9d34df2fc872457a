"""What is installed works away from the checkout: the program, the library and the Debian packages."""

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
        self.assertRegex(needs, r"Depends: .*libstdc\+\+.*\nRecommends: graphviz\n")
        self.assertNotIn("mpi", needs)
        contents = run("dpkg-deb", "--contents", package)
        for path in ("bin/simrun", "share/man/man1/simrun.1", "share/simrun/components/servers.gps"):
            self.assertIn(f"./usr/{path}\n", contents)
