"""Download Python 2.7 libraries by version and hash, and unpack their pure-Python files into one folder."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# PyYAML has no pure wheel for 2.7, so we name a platform and leave its extension out.
PYTHON_27 = ["--python-version=2.7", "--implementation=cp", "--abi=cp27mu", "--platform=manylinux1_x86_64"]
FROM_SOURCE_ARCHIVES = {
    "pyrsistent": ["pyrsistent", "_pyrsistent_version.py"],
    "requests": ["requests"],
    "scandir": ["scandir.py"],
}


def unpack(archive: Path, target: Path) -> None:
    if archive.suffix == ".whl":
        shutil.unpack_archive(archive, target, "zip")
        return
    shutil.unpack_archive(archive, archive.parent)
    source = archive.with_name(archive.name.removesuffix(".tar.gz"))
    project = source.name.rpartition("-")[0]
    for name in FROM_SOURCE_ARCHIVES[project]:
        shutil.move(source / name, target / name)
    (target / f"{source.name}.dist-info").mkdir()
    for license_file in [*source.glob("LICEN*"), *source.glob("NOTICE*")]:
        shutil.move(license_file, target / f"{source.name}.dist-info")


def main(requirements: str, folder: str) -> None:
    target = Path(folder)
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as downloads:
        pip = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--no-deps",
            "--require-hashes",
            "--no-binary=requests",
        ]
        subprocess.run([*pip, *PYTHON_27, "-d", downloads, "-r", requirements], check=True)
        for archive in sorted(Path(downloads).iterdir()):
            unpack(archive, target)
    for extension in target.rglob("*.so"):
        extension.unlink()


if __name__ == "__main__":
    main(*sys.argv[1:])
