"""The soak's reviews, each with the answer that it must get."""

import base64
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus

from image import ROOT
from servers import Json, Webhook

# Every call puts its own uid here, so that no two bodies are alike and a mixed-up answer shows.
MARK = "@UID@"


@dataclass
class Case:
    name: str
    path: str
    body: bytes
    status: HTTPStatus = HTTPStatus.OK
    denial_code: int | None = None
    denied_rules: str | None = None
    patched: list[str] = field(default_factory=list)
    says: str = MARK

    def body_with(self, uid: str) -> bytes:
        return self.body.replace(MARK.encode(), uid.encode())

    def require(self, uid: str, status: int, answer: bytes) -> None:
        is_right = status == self.status and self.says.replace(MARK, uid).encode() in answer
        if is_right and status == HTTPStatus.OK:
            response = json.loads(answer)["response"]
            patch = json.loads(base64.b64decode(response["patch"])) if "patch" in response else []
            is_right = (
                response["uid"] == uid
                and response["allowed"] == (self.denial_code is None)
                and response.get("status", {}).get("code") == self.denial_code
                and response.get("auditAnnotations", {}).get("denied-rules") == self.denied_rules
                and [operation["path"] for operation in patch] == self.patched
            )
        if not is_right:
            raise SystemExit(f"bench: wrong answer to {self.name} ({uid}): HTTP {status} {answer[:600]!r}")


def marked(review: bytes, change: Callable[[Json], object] = lambda request: None) -> bytes:
    decoded = json.loads(review)
    decoded["request"]["uid"] = MARK
    change(decoded["request"])
    return json.dumps(decoded, separators=(",", ":")).encode()


def around(update: bytes) -> list[Case]:
    validating, mutating = Webhook.validating_path, Webhook.mutating_path
    short = (ROOT / "examples/reviews/create-defaulted.json").read_bytes()

    def with_spec(**members: object) -> bytes:
        return marked(update, lambda request: request["object"]["spec"].update(members))

    def with_template(**members: object) -> bytes:
        return marked(update, lambda request: request["object"]["spec"]["template"].update(members))

    def denied(rule: str, body: bytes, path: str = validating, says: str = MARK) -> Case:
        return Case(rule, path, body, denial_code=403, denied_rules=rule, says=says)

    def unanswerable(says: str, body: bytes) -> Case:
        return Case(says, validating, body, HTTPStatus.BAD_REQUEST, says=says)

    defaults = ["/spec/provider", "/spec/version", "/spec/repository", "/status"]
    return [
        Case("an update", validating, marked(update)),
        Case("an update with its defaults", mutating, marked(update)),
        Case("a short create", mutating, marked(short), patched=defaults),
        Case("keys never seen before", validating, with_template(labels={MARK: MARK}, annotations={MARK: "x"})),
        Case("a larger update", validating, with_template(labels={f"label-{n}": MARK for n in range(500)})),
        denied("size-range", with_spec(size=9)),
        denied("field-type", with_spec(size=MARK), mutating, f'the string \\"{MARK}\\"'),
        denied("version-format", with_spec(version=MARK), says=f'\\"{MARK}\\" is not a semantic version'),
        denied("flag-unknown", with_template(extraArgs=[f"{MARK}=1"]), says=f'has no flag \\"{MARK}\\"'),
        Case("no old object", validating, marked(update, lambda request: request.pop("oldObject")), denial_code=400),
        unanswerable("truncated", marked(update)[:2000]),
        unanswerable("malformed", marked(update).replace(b'"spec":', b'"spec"', 1)),
        unanswerable("past a limit", marked(short).replace(b'"spec":', b'"spec":' + b"[" * 500, 1)),
    ]
