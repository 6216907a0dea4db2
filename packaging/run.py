"""Set up a checkout and run it. Needs only Python 3.11 or newer.

run.py [OPTIONS]       start Oakheart
run.py test [OPTIONS]  run the tests
run.py tool COMMAND    run a development tool, such as ruff or packaging/build.py
run.py uv ARGUMENTS    run uv itself
"""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.request import urlopen

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Oakheart needs Python 3.11 or newer.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".tools"


def locked(name: str) -> Any:
    packages = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    return next(package for package in packages if package["name"] == name)


def pip_arguments() -> list[str]:
    """Debian's Python comes without pip or ensurepip, but pip runs straight from its wheel."""
    if find_spec("pip"):
        return ["-m", "pip"]
    wheel = locked("pip")["wheels"][0]
    with urlopen(wheel["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != wheel["hash"]:
        sys.exit("The download of pip does not match uv.lock.")
    TOOLS.mkdir(exist_ok=True)
    (TOOLS / "pip.whl").write_bytes(content)
    return [str(TOOLS / "pip.whl" / "pip")]


def uv_program() -> str:
    """The system's uv, or one installed into the checkout."""
    search = os.pathsep.join([str(TOOLS / "bin"), os.environ.get("PATH", "")])
    if not shutil.which("uv", path=search):
        print("Setting up. This happens once, and needs the internet.", file=sys.stderr)
        install = ["install", "--quiet", "--upgrade", "--target", str(TOOLS)]
        uv = f"uv=={locked('uv')['version']}"
        quiet = {**os.environ, "PIP_ROOT_USER_ACTION": "ignore"}
        try:
            subprocess.run([sys.executable, *pip_arguments(), *install, uv], check=True, env=quiet)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Could not install uv into {TOOLS}: {error}")
    return str(shutil.which("uv", path=search))


def main(arguments: list[str]) -> int:
    uv = uv_program()
    if arguments[:1] == ["uv"]:
        return subprocess.call([uv, *arguments[1:]], cwd=ROOT)
    run = [uv, "run", "--frozen", "--project", str(ROOT), "--python", sys.executable]
    if arguments[:1] == ["test"]:
        return subprocess.call([*run, "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    if arguments[:1] == ["tool"]:
        return subprocess.call([*run, *arguments[1:]], cwd=ROOT)
    return subprocess.call([*run, "--no-dev", "oakheart", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
