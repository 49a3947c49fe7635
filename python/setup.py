"""The package carries the solver as JavaScript. In a checkout that is built first; the npm package has it already."""
import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent.parent


class BuildWithSolver(build_py):
    def run(self) -> None:
        if (ROOT / "scripts" / "setup.js").exists():
            node = shutil.which("node")
            if node is None:
                raise SystemExit("Separatrix needs Node 20 or later, and there is no node on the PATH.")
            subprocess.run([node, "scripts/setup.js", "python"], cwd=ROOT, check=True)
        # The solver's files are named by their content, so those of an earlier build would pile up.
        shutil.rmtree(Path(self.build_lib) / "separatrix" / "_solver", ignore_errors=True)
        super().run()


setup(cmdclass={"build_py": BuildWithSolver})
