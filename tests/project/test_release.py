"""A release is one version, and leaves the machine only with the owner's token."""

import io
import json
import shutil
import subprocess
import traceback
from zipfile import ZipFile

import pytest
import release
import release_upload
from lab_support import JAR
from mock_site import MockSite, Reply
from release import CHECKSUMS, PROJECT, WHEEL

from utilityagent import __version__
from utilityagent.util.errors import BadInput, Problem

TOKEN = "the-owners-token"
REPOSITORY = "https://forge.invalid/owner/UtilityAgent"
ABOUT = f"utilityagent-{__version__}.dist-info"


@pytest.fixture(scope="module")
def gathered(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    (folder / "utilityagent-0.0.1-py3-none-any.whl").touch()
    release.gather(JAR.parent, folder, f"v{__version__}")
    return folder


def rewrite(archive, name, change):
    old = ZipFile(io.BytesIO(archive.read_bytes()))
    with ZipFile(archive, "w") as new:
        for entry in old.namelist():
            if (data := change(old.read(entry)) if entry == name else old.read(entry)) is not None:
                new.writestr(entry, data)


def older(data):
    return data.replace(__version__.encode(), b"0.0.1")


def longer(data):
    return data + b"\n"


@pytest.mark.jvm
def test_a_release_is_three_files_and_their_checksums(gathered):
    assert {it.name for it in gathered.iterdir()} == {JAR.name, PROJECT, WHEEL, CHECKSUMS}
    checked = subprocess.check_output(["sha256sum", "--check", "--strict", CHECKSUMS], cwd=gathered, text=True)
    assert checked.splitlines() == [f"{name}: OK" for name in (JAR.name, PROJECT, WHEEL)]
    assert b"License-Expression: MIT" in ZipFile(gathered / WHEEL).read(f"{ABOUT}/METADATA")


@pytest.mark.jvm
@pytest.mark.parametrize(
    "archive, name, change, fault",
    [
        (JAR.name, "plugin.yml", older, "The jar's plugin.yml has version 0.0.1"),
        (JAR.name, "META-INF/MANIFEST.MF", older, "The jar's manifest has version 0.0.1"),
        (PROJECT, "UtilityAgent/main.py", older, "The zip's main.py has version 0.0.1"),
        (WHEEL, f"{ABOUT}/METADATA", older, "The wheel has version 0.0.1"),
        (JAR.name, "LICENSE", longer, "They do not all carry the checkout's LICENSE"),
        (WHEEL, f"{ABOUT}/licenses/NOTICE.md", longer, "They do not all carry the checkout's NOTICE.md"),
        (PROJECT, "UtilityAgent/python.zip", longer, "The jar and the zip hold different agents"),
        (WHEEL, "utilityagent/prompts/repair.txt", longer, "differ in utilityagent/prompts/repair.txt"),
        (WHEEL, "utilityagent/agent/day.py", lambda data: None, "differ in utilityagent/agent/day.py"),
    ],
)
def test_each_kind_of_disagreement_is_named(gathered, tmp_path, archive, name, change, fault):
    shutil.copytree(gathered, tmp_path, dirs_exist_ok=True)
    rewrite(tmp_path / archive, name, change)
    [found] = release.disagreements(tmp_path)
    assert fault in found


@pytest.mark.jvm
def test_files_that_disagree_get_no_checksums(gathered, tmp_path):
    built = shutil.copytree(gathered, tmp_path / "built")
    rewrite(built / JAR.name, "plugin.yml", older)
    with pytest.raises(BadInput, match=r"plugin\.yml has version 0\.0\.1"):
        release.gather(built, tmp_path / "release", None)
    assert not (tmp_path / "release" / CHECKSUMS).exists()


@pytest.mark.parametrize("tag", ["v0.0.1", __version__, ""])
def test_a_tag_must_name_the_version(tmp_path, tag):
    with pytest.raises(BadInput, match=f"asks for v{__version__}"):
        release.gather(JAR.parent, tmp_path / "release", tag)


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Both sites in one, with their tokens set and a small release at hand."""
    for name in (JAR.name, PROJECT, WHEEL):
        (tmp_path / name).write_bytes(b"\xff\r\n" + name.encode())
    (tmp_path / CHECKSUMS).write_text(release.checksums(tmp_path))
    monkeypatch.setattr(release, "FOLDER", tmp_path)
    for name in ("MODRINTH_TOKEN", "HANGAR_TOKEN"):
        monkeypatch.setenv(name, f"{TOKEN}\n")
    games = [{"version": it, "version_type": "release"} for it in "99.1 26.2 1.21.11 1.21.4 1.21.3 1.21 1.9".split()]
    with MockSite() as mock:
        mock.replies = {
            "GET /project/slug": Reply({"id": "AbCd1234"}),
            "GET /project/AbCd1234/version": Reply([{"version_number": "0.0.1"}]),
            "GET /tag/game_version": Reply([*games, {"version": "1.21.5-pre1", "version_type": "snapshot"}]),
            "POST /version": Reply({"id": "EfGh5678"}),
            f"POST /authenticate?apiKey={TOKEN}": Reply({"token": "a.session", "expiresIn": 10800}),
            "POST /projects/slug/upload": Reply({"url": "https://hangar.invalid/slug"}),
        }
        yield mock


def upload(site, name):
    release_upload.main([name, "slug", REPOSITORY, "--api", site.url])


def test_modrinth_gets_the_jar_for_each_supported_game(site, tmp_path):
    upload(site, "modrinth")
    sent = site.requests[-1]
    assert (sent.line, sent.headers["Authorization"]) == ("POST /version", TOKEN)
    assert REPOSITORY in sent.headers["User-Agent"]
    parts = sent.parts()
    version = json.loads(parts["data"].get_content())
    assert list(parts) == ["data", *version["file_parts"]] == ["data", version["primary_file"]]
    assert (parts["jar"].get_filename(), parts["jar"].get_content()) == (JAR.name, (tmp_path / JAR.name).read_bytes())
    assert (version["project_id"], version["version_number"], version["loaders"]) == (
        "AbCd1234",
        __version__,
        ["paper"],
    )
    assert version["game_versions"] == ["26.2", "1.21.11", "1.21.4"]


def test_a_second_run_adds_nothing_to_modrinth(site, capsys):
    site.replies["GET /project/AbCd1234/version"] = Reply([{"version_number": __version__}])
    upload(site, "modrinth")
    assert [it.line for it in site.requests if it.body] == []
    assert "already has" in capsys.readouterr().out


def test_hangar_gets_a_link_and_no_file(site):
    upload(site, "hangar")
    sent = site.requests[-1]
    assert (sent.line, sent.headers["Authorization"]) == ("POST /projects/slug/upload", "HangarAuth a.session")
    [(name, part)] = sent.parts().items()
    assert (name, part.get_content_type()) == ("versionUpload", "application/json")
    version = json.loads(part.get_content())
    link = f"{REPOSITORY}/releases/download/v{__version__}/UtilityAgent.jar"
    assert version["files"] == [{"platforms": ["PAPER"], "externalUrl": link}]
    assert (version["version"], version["platformDependencies"]) == (__version__, {"PAPER": ["1.21.4-26.2"]})


@pytest.mark.parametrize("name", release_upload.APIS)
@pytest.mark.parametrize("token", [None, "", " \n"])
def test_without_that_sites_token_no_request_is_made(site, monkeypatch, name, token):
    variable = f"{name.upper()}_TOKEN"
    monkeypatch.delenv(variable) if token is None else monkeypatch.setenv(variable, token)
    with pytest.raises(BadInput, match=f"{variable} is not set"):
        upload(site, name)
    assert site.requests == []


def test_a_changed_or_partial_release_is_not_sent(site, tmp_path):
    (tmp_path / JAR.name).write_bytes(b"another jar")
    with pytest.raises(BadInput, match="do not match SHA256SUMS"):
        upload(site, "modrinth")
    (tmp_path / WHEEL).unlink()
    with pytest.raises(BadInput, match="does not hold a release"):
        upload(site, "hangar")
    assert site.requests == []


@pytest.mark.parametrize(
    "reply, reason",
    [
        (Reply({"message": f"Bad key {TOKEN}"}, 401), r"with 401.*Bad key \[token\]"),
        (Reply(b"", 307, [("Location", "/elsewhere")]), "with 307"),
        (Reply(b"<html>"), "no usable answer.*JSON"),
        (Reply(b"{", 200, [("Content-Length", "100")]), "no usable answer"),
    ],
)
def test_a_refusal_is_explained_and_never_shows_the_token(site, reply, reason):
    site.replies[f"POST /authenticate?apiKey={TOKEN}"] = reply
    with pytest.raises(Problem, match=reason) as raised:
        upload(site, "hangar")
    assert TOKEN not in "".join(traceback.format_exception(raised.value))
    assert len(site.requests) == 1
