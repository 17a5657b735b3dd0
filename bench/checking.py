"""How long the command check takes, from starting its process to the exit."""

import json
import subprocess
import time
from pathlib import Path

import image
import programs
from servers import CORE_RULES

MANIFEST = image.ROOT / "examples/manifests/production.yaml"
SIZES = (2_000, 20_000)
SINGLE_RUNS = 12
BULK_RUNS = 3
FILES = 2_000


def copies(count: int) -> list[str]:
    """Each has its own name, and every tenth is denied."""
    text = MANIFEST.read_text()
    return [
        text.replace("name: orders\n", f"name: orders-{n}\n", 1).replace("size: 3", "size: 3" if n % 10 else "size: 9")
        for n in range(count)
    ]


def as_documents(manifests: list[str]) -> str:
    return "---\n".join(manifests)


def as_list(manifests: list[str]) -> str:
    items = "".join("- " + manifest.rstrip().replace("\n", "\n  ") + "\n" for manifest in manifests)
    return f"apiVersion: v1\nitems:\n{items}kind: List\n"


def seconds(launcher: list[str], file: Path, checked: int, denied: int, *flags: str) -> float:
    began = time.perf_counter()
    command = [*launcher, "check", str(file), "-o", "json", *flags]
    run = subprocess.run(command, capture_output=True, check=False)
    elapsed = time.perf_counter() - began
    summary = json.loads(run.stdout)["summary"] if run.returncode < 2 else {}
    if (summary.get("checked"), summary.get("denied")) != (checked, denied):
        raise SystemExit(f"bench: check gave {summary} for {checked} manifests\n{run.stderr.decode()}")
    return elapsed


def fixing(launcher: list[str], folder: Path) -> dict[str, list[float]]:
    """The worst case for --fix: every file has a safe fix, and so has to be written."""
    broken = MANIFEST.read_text() + "    extraArgs: [quota-backend-bytes=4Gi]\n"
    folder.mkdir(exist_ok=True)
    checks, fixes = [], []
    for _ in range(BULK_RUNS):
        for n in range(FILES):
            (folder / f"{n}.yaml").write_text(broken.replace("name: orders\n", f"name: orders-{n}\n", 1))
        checks.append(seconds(launcher, folder, FILES, FILES))
        fixes.append(seconds(launcher, folder, FILES, 0, "--fix"))
    return {
        f"check of {FILES:,} files, s": checks,
        f"check --fix of {FILES:,} files, s": fixes,
        "Ratio for --fix": [fix / check for check, fix in zip(checks, fixes, strict=True)],
    }


def version_seconds(launcher: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run([*launcher, "--version"], capture_output=True, check=True)
    return time.perf_counter() - began


def opa_seconds(file: Path, denied: int) -> float:
    """OPA reads only one document from a file, so it gets many manifests as a List."""
    query = (
        'count([item | some item in object.get(input, "items", [input]);'
        ' count(data.system.deny) > 0 with input as {"request": {"operation": "CREATE", "object": item}}])'
    )
    command = [programs.find("opa"), "eval", "--format=raw", f"--data={CORE_RULES}", f"--input={file}", query]
    began = time.perf_counter()
    answer = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    elapsed = time.perf_counter() - began
    if int(answer) != denied:
        raise SystemExit(f"bench: OPA denied {answer.strip()} manifests, not {denied}")
    return elapsed


def measure_opa(folder: Path) -> dict[str, list[float]]:
    figures = {"1 manifest, s": [opa_seconds(MANIFEST, 0) for _ in range(SINGLE_RUNS)]}
    for size in SIZES:
        file = folder / f"{size}.yaml"
        file.write_text(as_list(copies(size)))
        figures[f"{size:,} items of a List, s"] = [opa_seconds(file, size // 10) for _ in range(BULK_RUNS)]
    return figures


def measure(launcher: list[str], folder: Path) -> dict[str, list[float]]:
    first = seconds(launcher, MANIFEST, 1, 0)
    pairs = [(version_seconds(launcher), seconds(launcher, MANIFEST, 1, 0)) for _ in range(SINGLE_RUNS)]
    figures = {
        "The very first check, s": [first],
        "--version, s": [version for version, _ in pairs],
        "check of 1 manifest, s": [check for _, check in pairs],
        "As a multiple of --version": [check / version for version, check in pairs],
    }
    for shape, join in {"documents": as_documents, "items of a List": as_list}.items():
        files = {size: folder / f"{size}.yaml" for size in SIZES}
        for size, file in files.items():
            file.write_text(join(copies(size)))
        # The sizes take turns, so that a drift in the machine's speed falls on both.
        rounds = [[seconds(launcher, file, size, size // 10) for size, file in files.items()] for _ in range(BULK_RUNS)]
        for size, times in zip(SIZES, zip(*rounds, strict=True), strict=True):
            figures[f"check of {size:,} {shape}, s"] = list(times)
        figures[f"Ratio for {shape}"] = [large / small for small, large in rounds]
    return figures | fixing(launcher, folder / "files")
