"""The manual's commands and both examples, run as they are written."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import requests
from conftest import ROOT

EXAMPLES = ROOT / "examples"


def blocks(page):
    return re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def shell(table, script, folder):
    token = table.call("~/api-tokens", name="The manual")["token"]
    for written, real in {
        "http://127.0.0.1:7420": table.url,
        "https://bot.example": table.url.replace("127.0.0.1", "localhost"),
        "YOUR_TOKEN": token,
        "YOUR_PASSWORD": "knucklebones",
    }.items():
        script = script.replace(written, real)
    assert set(re.findall(r"https?://([\w.]+)", script)) <= {"127.0.0.1", "localhost"}
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def test_five_lines_get_from_a_token_to_a_roll(table, tmp_path):
    first = blocks("api.md")[0]
    roll = json.loads(shell(table, first, tmp_path))
    assert len(first.splitlines()) <= 5
    assert [die["sides"] for die in roll["dice"]] == [6, 6]
    assert roll["total"] == sum(die["face"] for die in roll["dice"])


def test_every_command_in_the_manual_works(table, tmp_path):
    shutil.copy(ROOT / "docs/table.png", tmp_path / "crypt.png")
    printed = shell(table, "\n".join(blocks("api.md") + blocks("live.md")), tmp_path)
    assert "event: view" in printed and "whsec_" in printed and "304" in printed.splitlines()
    assert "Crypt" in [scene["name"] for scene in table.call("~/scenes")["items"]]
    assert any(line["text"].startswith("Attack") for line in table.call("~/log")["lines"])


def test_the_log_is_written_as_markdown(table):
    token = table.call("~/api-tokens", name="Scribe", role="spectator", is_read_only=True)["token"]
    for text in ["<b>*Hail*</b> 🎲", "/gmroll 1d6", *map(str, range(1000)), "/roll 2d1"]:
        table.send("say", text=text)
    command = [sys.executable, EXAMPLES / "log_to_markdown.py", table.url]
    lines = subprocess.check_output(command, env={"ASTRAGAL_TOKEN": token}).decode().splitlines()
    assert lines[0] == "# Atlantis"
    said = [r"admin: \<b\>\*Hail\*\</b\> 🎲", *(f"admin: {number}" for number in range(1000)), "admin rolls 2d1: 1, 1 = 2"]
    assert [line[2:] for line in lines if line.startswith("- ")] == said


@pytest.mark.parametrize(
    "table, foe",
    [("titans", "bandit"), ("rogue-lineage", "footpad"), ("eaetheria", "brigand"), ("blue-rose", "bandit"), ("freeform", "goblin")],
    indirect=["table"],
)
def test_a_client_generated_from_the_description_plays_a_fight(table, foe, tmp_path):
    made = table.call("~/api-tokens", name="Bot", role="player")
    settings = {**os.environ, "ASTRAGAL_URL": table.url, "ASTRAGAL_TOKEN": made["token"]}
    if not (EXAMPLES / "out").exists():
        subprocess.run(["npm", "run", "--silent", "build"], cwd=EXAMPLES, env=settings, check=True)
    table.send("change_settings", confirm_fates=False, npcs_answer=True)
    with open(tmp_path / "said", "w") as said, subprocess.Popen(["node", "out/bot.js"], cwd=EXAMPLES, env=settings, stdout=said) as bot:
        try:
            hero = table.until(lambda view: view["characters"])["characters"][0]
            table.send("place", character=hero["id"], to=[4, 4])
            enemy = table.send("add_character", template=foe, at=[6, 4])["created"]
            table.send("start_encounter", surprising=[hero["id"], enemy])
            table.send("autoplay", characters=[enemy], turns=20)
            is_over = lambda view: any(one["down"] for one in view["characters"]) or view["turns"][0]["round"] > 8
            table.until(is_over)
            requests.delete(f"{table.url}/api/v1/campaigns/{table.id}/api-tokens/{made['id']}", headers={"Authorization": f"Bearer {table.token}"})
            assert bot.wait(60) == 0
        finally:
            bot.kill()
    cards = [line["text"] for line in table.call("~/log?limit=1000")["lines"] if line["kind"] == "title"]
    assert any(card.startswith(hero["name"]) for card in cards), (tmp_path / "said").read_text()
