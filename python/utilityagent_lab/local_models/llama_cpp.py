"""A private llama.cpp server on a free loopback port, with a model from Hugging Face."""

import contextlib
from collections.abc import Iterator

from utilityagent_lab.display import note
from utilityagent_lab.local_models import ollama
from utilityagent_lab.local_models.serving import TOOLS, find_program, free_address, running


@contextlib.contextmanager
def serve(repository: str, *options: str) -> Iterator[list[str]]:
    """Gives the settings that reach the model, which must use the ChatML format. The options are llama-server's."""
    program = find_program("llama-server", "llama.cpp=*=cpu*", "https://github.com/ggml-org/llama.cpp")
    weights, address = ollama.weights(repository), free_address()
    host, _, port = address.partition(":")
    command = [program, "--model", str(weights), "--alias", repository, "--chat-template", "chatml"]
    command += ["--host", host, "--port", port, "--parallel", "1", *options]
    note(f"Starting llama.cpp on {address}...")
    with running(command, f"http://{address}/health", TOOLS / "llama-server.log"):
        yield [f"model.url=http://{address}", f"model.name={repository}"]
