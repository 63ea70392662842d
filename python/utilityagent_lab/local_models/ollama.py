"""A private Ollama on a free loopback port, with a model from Hugging Face."""

import contextlib
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from utilityagent.util.errors import BadInput
from utilityagent_lab.display import note
from utilityagent_lab.local_models.serving import TOOLS, find_program, free_address, run_or_fail, running

_HOME = TOOLS / "ollama-home"
_FILES = ["config.json", "generation_config.json", "tokenizer*", "special_tokens_map.json", "model*.safetensors*"]
_MODELFILE = '''FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop "<|im_end|>"
'''


@contextlib.contextmanager
def serve(repository: str) -> Iterator[list[str]]:
    """Gives the settings that reach the model, which must use the ChatML format."""
    ollama = find_program("ollama", "ollama=0.24.0=cpu*", "https://ollama.com/download")
    address, name = free_address(), _name_of(repository)
    _HOME.mkdir(parents=True, exist_ok=True)
    env = os.environ | {
        "HOME": str(_HOME),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(_HOME / "models"),
        "OLLAMA_NO_CLOUD": "1",
    }
    note(f"Starting Ollama on {address}...")
    with running([ollama, "serve"], f"http://{address}/api/tags", _HOME / "server.log", env):
        if not _manifest(repository).is_file():
            _import(ollama, repository, name, env)
        yield ["model.provider=ollama", f"model.url=http://{address}", f"model.name={name}"]


def weights(repository: str) -> Path:
    """The model as a GGUF file, which Ollama makes when it imports one."""
    if not _manifest(repository).is_file():
        with serve(repository):
            pass
    layers = json.loads(_manifest(repository).read_bytes())["layers"]
    digest: str = next(layer["digest"] for layer in layers if layer["mediaType"].endswith(".model"))
    return _HOME / "models/blobs" / digest.replace(":", "-")


def _name_of(repository: str) -> str:
    return repository.rpartition("/")[2].lower()


def _manifest(repository: str) -> Path:
    return _HOME / "models/manifests/registry.ollama.ai/library" / _name_of(repository) / "latest"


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
    run_or_fail(
        [ollama, "create", name, "-q", "q8_0", "-f", str(folder / "Modelfile")],
        f"Ollama could not import {repository}",
        env,
    )
    shutil.rmtree(folder)
