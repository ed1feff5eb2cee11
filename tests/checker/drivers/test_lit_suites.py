"""Reading a suite as lit does."""

import json
import os

import pytest

from tests.checker.drivers.programs import by_pass, folds, write
from tests.checker.suites import run
from tests.environment import tool

CONFIG = """import lit.formats
config.name = "acme"
config.test_format = lit.formats.ShTest(True)
config.suffixes = [".mlir"]
"""


def case(*lines, name="f"):
    """A test. A line with no keyword is a RUN line."""
    marked = [line if line.split()[0].endswith(":") else f"RUN: {line}" for line in lines]
    return "".join(f"// {line}\n" for line in marked or ["RUN: my-opt %s -cse"]) + folds(name)


def lit(folder, *arguments, named="my-opt", **options):
    return run("lit", *arguments, f"--tool={named}={tool('mlir-opt-22')}", cwd=folder, **options)


def files(done):
    return sorted({result["before"] for result in done.results})


def passes(done):
    return [name for _, name, _ in by_pass(done)]


def test_suffixes_excludes_and_local_configurations_choose_the_tests(tmp_path):
    names = "a.mlir b.ir old.mlir Data/c.mlir Inputs/d.mlir off/e.mlir more/f.ir more/g.mlir"
    write(tmp_path, {f"test/{name}": case() for name in names.split()})
    configurations = {
        "test/lit.cfg.py": CONFIG + 'config.excludes = ["Data", "old.mlir"]',
        "test/off/lit.local.cfg": "config.unsupported = True",
        "test/more/lit.local.cfg": 'config.suffixes = [".ir"]',
    }
    write(tmp_path, configurations)
    (tmp_path / "test/more/binary.ir").write_bytes(b"\0\xff")
    for path in ("test", "."):
        done = lit(tmp_path, path)
        assert files(done) == ["test/Inputs/d.mlir", "test/a.mlir", "test/more/f.ir"]
        assert done.returncode == 0 and "marks its folder unsupported" in done.stderr
        assert "not UTF-8 text: 1" in done.stderr
    assert files(lit(tmp_path, "test/more", "test/b.ir")) == ["test/b.ir", "test/more/f.ir"]
    assert len(files(lit(tmp_path, "test", "--no-config"))) == 5


def test_features_settle_conditions(tmp_path):
    tests = {
        "lit.cfg": CONFIG + 'config.available_features.add("fast")',
        "met.mlir": case("REQUIRES: fast && !gpu", "UNSUPPORTED: arm", "my-opt %s -cse"),
        "unmet.mlir": case("REQUIRES: fast, gpu", "my-opt %s -sccp"),
        "unsupported.mlir": case("UNSUPPORTED: fast", "my-opt %s -none"),
        "xfail.mlir": case("XFAIL: f{{.*}}", "my-opt %s -none"),
        "z.mlir": case("my-opt %s %if gpu %{ -inline %} %else %{ -symbol-dce %}"),
    }
    write(tmp_path, tests)
    done = lit(tmp_path, ".")
    assert (done.returncode, passes(done)) == (0, ["cse", "symbol-dce"])
    skipped = [entry["file"] for entry in json.loads(done.stdout)["skipped"]]
    assert skipped == ["unmet.mlir", "unsupported.mlir", "xfail.mlir"]
    assert passes(lit(tmp_path, ".", "--feature=gpu")) == ["sccp", "inline"]


@pytest.mark.parametrize("named", ["my-opt", "*-opt"])
@pytest.mark.parametrize("spelling", ["/absent/bin/my-opt", "opt-9", "wrap -q /absent/my-opt"])
def test_a_named_tool_replaces_what_the_suite_makes_of_its_name(named, spelling, tmp_path):
    added = f'config.substitutions += [("my-opt", "{spelling} -sccp"), ("%flags", "-inline")]'
    text = case("my-opt %s %flags", "wrap touch never")
    write(tmp_path, {"lit.cfg.py": CONFIG + added, "a.mlir": text})
    done = lit(tmp_path, ".", "--substitute=%flags=-cse", named=named)
    assert (done.returncode, passes(done)) == (0, ["sccp", "cse", "<pipeline>"])


def write_project(root):
    """A suite in the manner of MLIR's, whose configuration needs what a build tells it."""
    source = """from lit.llvm import llvm_config
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.obj_root, "test")
lit_config.maxIndividualTestTime = 60
llvm_config.add_tool_substitutions(["my-opt", "FileCheck"], [config.llvm_tools_dir])
config.substitutions.append(("%flags", "-sccp"))
"""
    site = f"""import lit.llvm
config.obj_root = {str(root / "build")!r}
config.llvm_tools_dir = config.obj_root + "/bin"
lit.llvm.initialize(lit_config, config)
lit_config.load_config(config, {str(root / "test/lit.cfg.py")!r})
"""
    project = {"test/lit.cfg.py": CONFIG + source, "build/test/lit.site.cfg.py": site}
    project["test/sub/a.mlir"] = case("my-opt %s -cse | FileCheck %s", "my-opt %s %flags")
    write(root, project | {"test/Inputs/b.mlir": "not a test"})
    (root / "build/bin").mkdir()
    (root / "build/bin/my-opt").symlink_to(tool("mlir-opt-22"))


@pytest.mark.parametrize("path", ["build/test", "build/test/sub/a.mlir"])
def test_a_build_leads_to_its_tests_and_its_tool(path, tmp_path):
    write_project(tmp_path)
    done = run("lit", path, "--tool=my-opt", cwd=tmp_path)
    assert (done.returncode, files(done), passes(done)) == (0, ["test/sub/a.mlir"], ["cse", "sccp"])


def test_without_its_build_a_suite_is_read_plainly_and_says_so(tmp_path):
    write_project(tmp_path)
    done = lit(tmp_path, "test", "test/sub/a.mlir")
    assert (done.returncode, files(done), passes(done)) == (0, ["test/sub/a.mlir"], ["cse"])
    assert done.stderr.count("the lit configuration of test failed") == 1
    assert "obj_root" in done.stderr and "lit.site.cfg.py" in done.stderr


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def (", "SyntaxError"),
        ("lit_config.fatal('no build')", "no build"),
        ("sys.exit('gone')", "gone"),
        ("os._exit(7)", "exit code 7"),
        ("while True: pass", "watchdog"),
    ],
)
def test_a_failing_configuration_loses_no_test(code, cause, tmp_path):
    write(tmp_path, {"lit.cfg.py": code, "a.mlir": case()})
    done = lit(tmp_path, ".", "--tool-timeout=5")
    assert (done.returncode, passes(done)) == (0, ["cse"]) and cause in done.stderr


@pytest.mark.parametrize("name", ["lit.local.cfg", "lit.cfg.py"])
def test_an_inner_failure_costs_only_its_folder(name, tmp_path):
    noisy = 'print("hello"); os.chdir("/"); config.substitutions.append(("%flags", "-sccp"))'
    tests = {"a.mlir": case("my-opt %s %flags"), "sub/b.mlir": case()}
    write(tmp_path, {"lit.cfg.py": CONFIG + noisy, f"sub/{name}": "config.absent"} | tests)
    done = lit(tmp_path, ".")
    assert (files(done), passes(done)) == (list(tests), ["sccp", "cse"])
    assert "configuration of sub failed" in done.stderr


def test_cd_and_globs_reach_inputs_flags_and_temporary_files(tmp_path):
    root = tmp_path / "odd [name] 100%done"
    script = """module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%a: !transform.any_op {transform.readonly}) {
        transform.yield
    } }"""
    lines = [
        "my-opt Inputs/in.txt -inline",
        "cd %S/Inputs",
        "my-opt -transform-preload-library=transform-library-paths=s.txt < i?.txt",
        "my-opt %S/Inputs/i*.txt -sccp",
        "my-opt *.txt -none",
        "mkdir %t && pushd %t && my-opt %s -cse -o out.mlir && my-opt ./out.mlir -symbol-dce",
        "popd && cat in.txt | my-opt -canonicalize",
    ]
    inputs = {"Inputs/in.txt": folds("g"), "Inputs/s.txt": script}
    write(root, {"lit.cfg.py": CONFIG, "a.mlir": case(*lines)} | inputs)
    before = sorted(root.rglob("*"))
    done = lit(tmp_path, root.name)
    expected = "g:inline g:transform-preload-library g:sccp f:cse f:symbol-dce g:canonicalize"
    assert [f"{function}:{name}" for function, name, _ in by_pass(done)] == expected.split()
    assert done.returncode == 0 and "more than one input" in done.stderr
    assert sorted(root.rglob("*")) == before


def test_a_wrong_tool_is_an_error_though_some_tests_are_excused(tmp_path):
    write(tmp_path, {"a.mlir": case(), "b.mlir": case("REQUIRES: gpu", "my-opt %s -cse")})
    done = lit(tmp_path, ".", "--require=none", named="other-opt")
    assert done.returncode == 2 and "no function to check" in done.errors[0]["message"]


def test_a_bad_test_is_named_and_the_rest_is_checked(tmp_path):
    write(tmp_path, {"a.mlir": case("REQUIRES: &&", "my-opt %s"), "b.mlir": case()})
    done = lit(tmp_path, ".", "absent.mlir")
    assert [error["file"] for error in done.errors] == ["a.mlir", "absent.mlir"]
    assert (done.returncode, files(done)) == (2, ["b.mlir"])


def test_the_suite_finds_a_tool_on_its_own_path(tmp_path):
    path = f"config.environment['PATH'] = {str(tmp_path / 'bin')!r}"
    write(tmp_path, {"lit.cfg.py": CONFIG + path, "a.mlir": case(), "bin/keep": ""})
    os.symlink(tool("mlir-opt-22"), tmp_path / "bin/my-opt")
    assert passes(run("lit", tmp_path, "--tool=my-opt")) == ["cse"]
    done = run("lit", tmp_path, "--tool=my-opt", "--no-config")
    assert done.returncode == 2 and "cannot run 'my-opt'" in done.stderr
