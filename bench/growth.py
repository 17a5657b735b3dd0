"""What a real review costs once it is ten times the size."""

import json
from collections import defaultdict
from collections.abc import Callable

import load
from servers import Json, Webhook

FACTOR = 10
WARM_UP_SECONDS = 20
ROUND_SECONDS = 5
ROUNDS = 3


def add_variable(cluster: Json, number: int) -> None:
    cluster["spec"]["template"].setdefault("env", []).append({"name": f"SETTING_{number}", "value": "on"})


def add_label(cluster: Json, number: int) -> None:
    cluster["spec"]["template"].setdefault("labels", {})[f"example.com/label-{number}"] = "on"


def add_manager(cluster: Json, number: int) -> None:
    managers = cluster["metadata"]["managedFields"]
    managers.append(managers[0] | {"manager": f"manager-{number}"})


def grown(review: bytes, add: Callable[[Json, int], None]) -> bytes:
    larger = json.loads(review)
    for number in range(len(review) * FACTOR):
        body = json.dumps(larger, separators=(",", ":")).encode()
        if len(body) >= len(review) * FACTOR:
            break
        add(larger["request"]["object"], number)
        add(larger["request"]["oldObject"], number)
    return body


def measure(webhook: Webhook, review: bytes) -> dict[str, list[float]]:
    shapes = {"env": add_variable, "labels": add_label, "managedFields": add_manager}
    bodies = [review, *(grown(review, add) for add in shapes.values())]

    def cpu_of_each(seconds: int) -> list[float]:
        return [load.run(webhook, webhook.validating_path, body, seconds).cpu_micros for body in bodies]

    cpu_of_each(WARM_UP_SECONDS)
    figures = defaultdict(list)
    for _ in range(ROUNDS):
        usual, *larger = cpu_of_each(ROUND_SECONDS)
        for shape, cpu in zip(shapes, larger, strict=True):
            figures[f"CPU at {FACTOR} times the size in {shape}, ratio"].append(cpu / usual)
    return figures
