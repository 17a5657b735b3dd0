"""Finds the programs that the benchmark runs: where the tests keep theirs, on PATH, or else from conda-forge."""

import os
import shutil
import subprocess
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "etcd-admission")
OWN_PACKAGES = {"opa": "opa=1.17", "wrk": "wrk=4.2"}


def find(program: str) -> str:
    path = shutil.which(program, path=f"{CACHE}/tools/bin:{CACHE}/bench/bin") or shutil.which(program)
    if path is not None:
        return path
    if program not in OWN_PACKAGES:
        raise SystemExit(f"bench: no {program}; put it on PATH, or run ./mvnw verify once")
    if shutil.which("micromamba") is None:
        raise SystemExit(f"bench: no {program}; put it on PATH, or micromamba to install it")
    install = ["micromamba", "create", "-y", "-q", "-p", f"{CACHE}/bench", "--override-channels", "-c", "conda-forge"]
    subprocess.run([*install, *OWN_PACKAGES.values()], check=True)
    return str(CACHE / "bench/bin" / program)


def java() -> str:
    home = os.environ.get("JAVA_HOME")
    path = shutil.which("java", path=f"{home}/bin" if home else None)
    if path is None:
        raise SystemExit("bench: no java; set JAVA_HOME to Java 25")
    return path


def jdk_tool(name: str, *arguments: object) -> str:
    """Runs one of the programs beside java, and returns its output."""
    command = [str(Path(java()).with_name(name)), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout
