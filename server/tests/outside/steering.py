"""Points schemathesis at things that exist, so that it gets past "not found", and keeps it on this machine."""

import itertools
import json
import os
import re
import uuid

import schemathesis

KNOWN = json.loads(os.environ["KNOWN"])
TURNS = itertools.count()


def steered(name, value):
    if isinstance(value, dict):
        return {name: steered(name, inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [steered(name, inner) for inner in value]
    if name == "url":
        return KNOWN["url"]
    if name == "offer" and isinstance(value, str):
        return KNOWN["offers"][next(TURNS) % len(KNOWN["offers"])]
    if name == "fights" and isinstance(value, int) and 20 < value <= 100_000:
        return 20
    # One id in eight is left as it was drawn.
    is_id = isinstance(value, str) and re.fullmatch(r"[0-9a-f-]{35}[2-9a-f]", value)
    return KNOWN.get(name, value) if is_id else value


@schemathesis.hook
def before_call(context, case, kwargs):
    case.path_parameters = steered("", case.path_parameters)
    case.body = steered("", case.body)
    if "{id}" in case.path:
        case.path_parameters["id"] = KNOWN["campaign"]
        case.query = {name: value for name, value in (case.query or {}).items() if name not in ("as", "at") or str(value).endswith("0")}
    if case.path.endswith("/commands") and isinstance(case.body, dict):
        case.body["id"] = str(uuid.uuid4())
        (case.headers or {}).pop("Idempotency-Key", None)
