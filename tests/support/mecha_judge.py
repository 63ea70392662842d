"""Reads a JSON list of commands, and prints those that mecha rejects. It runs in mecha's own environment."""

import json
import sys

from mecha import DiagnosticError, Mecha

mecha = Mecha(version="1.21")
rejected = []
for command in json.load(sys.stdin):
    try:
        mecha.parse(command)
    except DiagnosticError:
        rejected.append(command)
print(json.dumps(rejected))
