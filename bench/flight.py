"""Where a warm review's CPU goes, by Flight Recorder's samples."""

from collections import Counter
from pathlib import Path

import load
from programs import jdk_tool
from servers import Webhook

SECONDS = 30
# A sample counts for the first part that has a frame on its stack.
PARTS = {
    "Binding the model": ["ClusterReader.bind("],
    "Checking types": ["document.Decoding.", "schema.SchemaWalk."],
    "Rules and defaults": ["policy.Policy."],
    "Parsing the JSON": ["ReviewDecoder."],
    "The answer, the log and the metrics": ["ReviewFrame.", "ReviewLog.", "ReviewMetrics."],
    "System calls": ["sun.nio.ch."],
    "TLS": ["sun.security.ssl."],
    "Tomcat, Spring and the filters": [""],
}


def measure(webhook: Webhook, folder: Path, review: bytes) -> dict[str, list[float]]:
    recording, pid = folder / "review.jfr", webhook.process.pid
    event = "+jdk.CPUTimeSample#"
    jdk_tool("jcmd", pid, "JFR.configure", "stackdepth=200")
    settings = [event + "enabled=true", event + "throttle=2ms", event + "stackTrace=true"]
    jdk_tool("jcmd", pid, "JFR.start", "name=review", "settings=none", *settings)
    load.run(webhook, webhook.validating_path, review, SECONDS)
    jdk_tool("jcmd", pid, "JFR.stop", "name=review", f"filename={recording}")

    stacks = jdk_tool("jfr", "print", "--stack-depth", 200, recording).split("stackTrace = [")[1:]
    if not stacks:
        raise SystemExit("bench: Flight Recorder took no samples")
    samples = Counter(
        next(part for part, frames in PARTS.items() if any(frame in stack for frame in frames)) for stack in stacks
    )
    return {f"{part}, % of samples": [100 * count / len(stacks)] for part, count in samples.most_common()}
