"""The plugin calls the admin's model, and nobody else: no statistics, and no check for updates."""

import ast
import re
from zipfile import ZipFile

from fake_model import FakeModel
from flat_village import flat_village
from lab_support import JAR, ROOT
from stand_in import SMALL, Session, using

# Listening, as the web page does, needs none of these.
JAVA_CLIENTS = re.compile(
    rb"java/net/(http/|Socket\b|Datagram|Multicast|\w*URLConnection)|javax/net/|/(Socket|Datagram)Channel|openStream"
)
PYTHON_CLIENTS = re.compile(
    r"(requests|urllib[23]?|httplib|http\.client|socket|smtplib|ftplib|xmlrpclib|subprocess|javax?\.net)\b"
    r"(?!\.parse|\.util|\.exceptions)"  # For taking URLs apart.
)
JVM_SOCKETS = re.compile(r"sun\.nio\.ch\.(NioSocketImpl|\w*(Socket|Datagram)ChannelImpl)\b")


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_models_transport_has_the_means_to_call_out():
    """A report that waits for some minutes, as bStats' does, would escape the test below."""
    jar = ZipFile(JAR)
    classes = [name for name in jar.namelist() if name.endswith(".class")]
    assert classes
    assert [name for name in classes if JAVA_CLIENTS.search(jar.read(name))] == []
    shipped = [
        path for top in ("utilityagent", "pyspigot", "jython_shims") for path in (ROOT / "python" / top).rglob("*.py")
    ]
    callers = {path.relative_to(ROOT).as_posix() for path in shipped if any(map(PYTHON_CLIENTS.match, imported(path)))}
    assert callers == {"python/utilityagent/llm/java_http.py", "python/utilityagent/llm/transport.py"}


def test_the_server_has_no_socket_until_it_is_given_a_model(tmp_path):
    loaded = tmp_path / "classes.log"
    env = {"JDK_JAVA_OPTIONS": f"-Xlog:class+load:file={loaded}"}
    rules = SMALL + "agent: {planner: rules}\n"
    with FakeModel() as model, Session(tmp_path, flat_village(0, "1.21.4"), rules, env=env) as server:
        server.ask("start world 0 64 0", "Result:")
        server.ask("status", "utility")
        server.settle()
        assert JVM_SOCKETS.findall(loaded.read_text()) == []

        server.configure(using(model))
        server.type("utilityagent now")
        server.run_until(lambda: model.requests, 120)
        assert JVM_SOCKETS.findall(loaded.read_text())
