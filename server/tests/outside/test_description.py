"""The server keeps to its description, whatever it is sent. FUZZ_EXAMPLES sets how hard that is tried."""

import json
import os
import subprocess
import sys
from pathlib import Path

import jsonschema_rs
import pytest

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 5))
PHASES = "examples,coverage,fuzzing" if "FUZZ_EXAMPLES" in os.environ else "examples,fuzzing"
CHECKS = "not_a_server_error,response_schema_conformance,content_type_conformance,status_code_conformance"
# Streams never end, and the rest would sign the fuzzer out. The tour calls them all.
LEFT_OUT = ["socket", "events", "logout", "change_password", "delete_campaign"]


def examples(node):
    """Each example in the description, with its schema."""
    if isinstance(node, dict) and "schema" in node:
        yield from ((node["schema"], one["value"]) for one in node.get("examples", {}).values())
        yield from [(node["schema"], node["example"])] if "example" in node else []
    elif isinstance(node, dict):
        yield from ((node, one) for one in node.get("examples", []) if isinstance(node["examples"], list))
        for child in node.values():
            yield from examples(child)


def test_every_example_fits_its_schema(table):
    spec = table.call("/openapi.json")
    found = list(examples(spec))
    assert len(found) > 250
    for schema, example in found:
        jsonschema_rs.Draft202012Validator({**schema, "components": spec["components"]}).validate(example)


@pytest.mark.parametrize("part", ["routes", "commands"])
def test_schemathesis_finds_no_500_and_no_answer_that_breaks_the_schema(table, part, tmp_path):
    hero, foe = (table.send("add_character", template=name, at=[4, 4])["created"] for name in ["hoplite", "bandit"])
    fight = table.send("start_encounter", surprising=[hero])
    known = {
        "campaign": table.id,
        "url": table.url.replace("127.0.0.1", "localhost"),
        "character": hero,
        "offers": [offer["id"] for offer in table.call(f"~/characters/{hero}")["offers"]],
        "characters": foe,
        "target": foe,
        "encounter": fight["created"],
        "line": fight["lines"][0]["id"],
        "scene": table.call("~")["scene"],
        "paper": table.send("write", title="Kreon", content={"kind": "page", "text": "The mayor."})["created"],
        "hoard": table.send("set_hoard", coins=100)["created"],
    }
    chosen = ["--include-operation-id", "command"] if part == "commands" else [f"--exclude-operation-id={name}" for name in [*LEFT_OUT, "command"]]
    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{table.url}/api/v1/openapi.json", *chosen]
        + ["--header", f"Authorization: Bearer {table.token}", "--checks", CHECKS, "--phases", PHASES, "--seed", "1"]
        + ["--max-examples", str(EXAMPLES * (40 if part == "commands" else 1)), "--generation-database", "none"]
        + ["--suppress-health-check", "all", "--warnings", "off", "--no-color"],
        cwd=tmp_path,
        env={**os.environ, "SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("steering.py")), "KNOWN": json.dumps(known)},
        capture_output=True,
        text=True,
    )
    print(done.stdout[-12000:], done.stderr[-2000:])
    assert done.returncode == 0
