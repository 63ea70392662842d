"""A private Ollama on a free loopback port, with a model from Hugging Face."""

import contextlib
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import requests

from utilityagent.errors import BadInput
from utilityagent_lab.display import note

TOOLS = (Path(__file__).parents[2] / ".tools").resolve()  # Ollama refuses to import through a symbolic link.

_FILES = ["config.json", "generation_config.json", "tokenizer*", "special_tokens_map.json", "model*.safetensors*"]
_MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop "<|im_end|>"
'''


def find_ollama() -> str:
    own = TOOLS / "ollama/bin/ollama"
    if found := (str(own) if own.is_file() else shutil.which("ollama")):
        return found
    if not shutil.which("micromamba"):
        raise BadInput(
            "Ollama is missing. Install it (https://ollama.com/download), or micromamba (https://mamba.readthedocs.io)."
        )
    note("Installing Ollama into .tools/ (once)...")
    create = ["micromamba", "create", "-y", "-q", "-p", str(own.parents[1]), "--override-channels", "-c", "conda-forge"]
    _run([*create, "ollama=0.24.0=cpu*"], "Ollama could not be installed")
    return str(own)


@contextlib.contextmanager
def serve(repository: str) -> Iterator[list[str]]:
    """Gives the settings that reach the model, which must use the ChatML format."""
    ollama, home = find_ollama(), TOOLS / "ollama-home"
    home.mkdir(parents=True, exist_ok=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    env = os.environ | {
        "HOME": str(home),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(home / "models"),
        "OLLAMA_NO_CLOUD": "1",
    }
    name = repository.rpartition("/")[2].lower()
    note(f"Starting Ollama on {address}...")
    with (
        (home / "server.log").open("w") as log,
        subprocess.Popen([ollama, "serve"], env=env, stdout=log, stderr=log) as server,
    ):
        try:
            if f"{name}:latest" not in _models(address, server, home / "server.log"):
                _import(ollama, repository, name, env)
            yield ["model.provider=ollama", f"model.url=http://{address}", f"model.name={name}"]
        finally:
            server.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                server.wait(15)
            server.kill()


def _models(address: str, server: "subprocess.Popen[bytes]", log: Path) -> list[str]:
    deadline = time.monotonic() + 120
    session = requests.Session()
    session.trust_env = False
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(requests.RequestException):
            return [model["name"] for model in session.get(f"http://{address}/api/tags", timeout=30).json()["models"]]
        time.sleep(0.2)
    raise BadInput(f"Ollama did not start. See {log}.")


def _import(ollama: str, repository: str, name: str, env: dict[str, str]) -> None:
    from huggingface_hub import snapshot_download

    folder = TOOLS / "downloads" / name
    note(f"Downloading {repository} (once)...")
    try:
        snapshot_download(repository, allow_patterns=_FILES, local_dir=folder)
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        raise BadInput(f"{repository} could not be downloaded: {str(error).splitlines()[0]}") from error
    (folder / "Modelfile").write_text(_MODELFILE)
    note("Importing it into Ollama (once; this can take two minutes)...")
    _run(
        [ollama, "create", name, "-q", "q8_0", "-f", str(folder / "Modelfile")],
        f"Ollama could not import {repository}",
        env,
    )
    shutil.rmtree(folder)


def _run(command: list[str], failure: str, env: dict[str, str] | None = None) -> None:
    result = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    if result.returncode:
        raise BadInput(f"{failure}: {(result.stderr.strip().splitlines() or ['no reason given'])[-1]}")
