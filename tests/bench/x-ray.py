"""Runs x-ray on the PDFs that standard input names, in one process, and prints the pages that it flags in each."""

import asyncio
import json
import sys

import xray


def flagged_pages(path: str) -> list[int]:
    try:
        return sorted(asyncio.run(xray.inspect(path)))
    except ValueError:  # It needs a password.
        return []


print(json.dumps({path: flagged_pages(path) for path in sys.stdin.read().splitlines()}))
