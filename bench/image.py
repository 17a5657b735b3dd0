"""Starts the jar as the image does, by running the Dockerfile's own commands in a folder."""

import json
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JAR = ROOT / "target/etcd-admission.jar"


def build_last_release(folder: Path) -> Path:
    """Builds the commit that was last released, and returns its root."""
    commit = (ROOT / "src/test/pods/last-release").read_text().strip()
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    folder.mkdir()
    subprocess.run(["tar", "-x"], cwd=folder, input=archive, check=True)
    subprocess.run(["./mvnw", "--quiet", "package", "-Dmaven.test.skip"], cwd=folder, capture_output=True, check=True)
    return folder


def install(java: str, folder: Path, root: Path = ROOT) -> list[str]:
    """Runs the training stage with `folder` as the image's root, and returns the entry point."""

    def within(word: str) -> str:
        return re.sub(r"/(app|train)\b", lambda path: f"{folder}{path[0]}", word, count=1)

    def command(exec_form: str) -> list[str]:
        program, *arguments = json.loads(exec_form)
        return [str(Path(java).with_name(program)), *map(within, arguments)]

    variables = []
    (folder / "train").mkdir(parents=True)
    from_training_on = (root / "Dockerfile").read_text().replace("\\\n", "").partition(" AS train\n")[2]
    for line in from_training_on.splitlines():
        instruction, _, rest = line.partition(" ")
        if instruction == "RUN":
            step = subprocess.run(command(rest), capture_output=True, text=True, check=False)
            if step.returncode != 0:
                raise SystemExit(f"bench: this step of the Dockerfile failed: {line}\n{step.stdout}{step.stderr}")
        elif instruction == "COPY" and not rest.startswith("--from=train"):
            source, target = rest.removeprefix("--from=build /src/").split()
            shutil.copy(root / source, within(target))
        elif instruction == "ENV":
            variables.append(rest)
        elif instruction == "ENTRYPOINT":
            # A cache that does not fit is then an error, not a slow start.
            program, *arguments = command(rest)
            return ["env", *variables, program, "-XX:AOTMode=on", *arguments]
    raise SystemExit("bench: the Dockerfile has no ENTRYPOINT after its train stage")
