#!/usr/bin/env python3
"""Writes a campaign's log as Markdown, with all that the token's seat may read. It needs only Python 3.9.

    ASTRAGAL_TOKEN=astragal_… python3 log_to_markdown.py http://127.0.0.1:7420 > log.md
"""

import json
import os
import re
import sys
import time
from collections.abc import Iterator
from datetime import date
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen


def get(url: str, token: str) -> Any:
    while True:
        try:
            with urlopen(Request(url, headers={"Authorization": f"Bearer {token}"})) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code != 429:
                sys.exit(json.load(refusal)["detail"])
            time.sleep(int(refusal.headers["Retry-After"]))
        except URLError as fault:
            sys.exit(f"Can't reach {url}: {fault.reason}")


def lines(campaign: str, token: str) -> Iterator[dict[str, Any]]:
    after = ""
    while after is not None:
        page = get(f"{campaign}/log?limit=1000&after={after}", token)
        yield from (line for line in page["lines"] if not line.get("undone"))
        after = page["next"]


def plain(text: str) -> str:
    """What a player typed stays text."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", " ".join(text.split()))


def markdown(line: dict[str, Any]) -> str:
    text = plain(line["text"])
    if line["kind"] == "heading":
        return f"\n### {text}\n"
    if line["kind"] == "title":
        return f"- **{text}**"
    return f"  - {text}" if line["card"] else f"- {text}"


def main() -> None:
    token = os.environ.get("ASTRAGAL_TOKEN")
    if len(sys.argv) != 2 or not token:
        sys.exit(__doc__)
    campaigns = sys.argv[1].rstrip("/") + "/api/v1/campaigns"
    campaign = get(campaigns, token)["campaigns"][0]
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    print(f"# {plain(campaign['name'])}")
    day = None
    for line in lines(f"{campaigns}/{campaign['id']}", token):
        if day != (day := date.fromtimestamp(line["at"] / 1000)):
            print(f"\n## {day}\n")
        print(markdown(line))


if __name__ == "__main__":
    main()
