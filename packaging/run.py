"""Start Oakheart from a checkout, or with `test` run its tests. Needs only Python 3.11 or newer."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"


def uv_program() -> str:
    """The system's uv, or one installed into the checkout."""
    folder = TOOLS / ("Scripts" if os.name == "nt" else "bin")
    search = os.pathsep.join([str(folder), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search):
        subprocess.run([sys.executable, "-m", "venv", TOOLS], check=True)
        subprocess.run([folder / "python", "-m", "pip", "install", "--quiet", "uv"], check=True)
    return str(shutil.which("uv", path=search))


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Oakheart needs Python 3.11 or newer.")
    run = [uv_program(), "run", "--locked", "--project", str(ROOT), "--python", sys.executable]
    if arguments[:1] == ["test"]:
        return subprocess.call([*run, "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["tool"]:
        return subprocess.call([*run, *arguments[1:]], cwd=ROOT)
    return subprocess.call([*run, "--no-dev", "oakheart", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
