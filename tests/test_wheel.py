"""The wheel owns one folder, and works beside other packages called `ir` or `checker`."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.checker.suites import RIGHT, function
from tests.environment import ROOT

CHECK = f"print(*[result.verdict for result in check({function()!r}, {RIGHT!r}, timeout=60)])"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The unpacked wheel."""
    folder = tmp_path_factory.mktemp("wheel")
    junk = shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__")
    shutil.copytree(ROOT, folder / "checkout", symlinks=True, ignore=junk)
    flags = ["--quiet", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([sys.executable, "-m", "pip", "wheel", *flags, "./checkout"], cwd=folder)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def output(site, folder, *arguments):
    env = os.environ | {"PYTHONPATH": str(site), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, env=env, text=True)


def test_it_holds_every_source_file_under_one_name(site):
    tops = {path.name for path in site.iterdir() if path.suffix != ".dist-info"}
    assert tops == {"mlir_prove", "checker.py", "ir.py", "semantics.py"}
    for package in ("ir", "semantics", "checker"):
        installed, written = (
            {f.relative_to(root) for f in root.rglob("*.*") if "__pycache__" not in f.parts}
            for root in (site / "mlir_prove" / package, ROOT / package)
        )
        assert installed == written


def test_the_released_imports_give_the_same_objects(site, tmp_path):
    script = (
        "import checker, ir, semantics, mlir_prove\n"
        "names = {n: getattr(m, n) for m in (checker, ir, semantics) for n in m.__all__}\n"
        "print(names == {name: getattr(mlir_prove, name) for name in mlir_prove.__all__})\n"
        f"from checker import check\n{CHECK}"
    )
    assert output(site, tmp_path, "-c", script) == "True\nproved\n"
    assert "arith.addi" in output(site, tmp_path, "-m", "checker", "ops", "arith")


def test_other_packages_may_have_those_names(site, tmp_path):
    (tmp_path / "checker").mkdir()
    for name in ("ir.py", "semantics.py", "checker/__init__.py"):
        (tmp_path / name).write_text("raise SystemExit('not ours')")
    assert output(site, tmp_path, "-c", f"from mlir_prove import check\n{CHECK}") == "proved\n"
