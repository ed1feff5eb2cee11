"""The reader and the printer, judged by mlir-opt."""

import re
import subprocess
from pathlib import Path

import pytest

from mlir_prove.ir.equivalence import same_ir
from mlir_prove.ir.schema import DIALECTS, known_schema, op_names
from mlir_prove.ir.syntax import UNREAD, parse, print_op
from mlir_prove.ir.syntax.forms import custom_reader, hand_written
from tests.environment import corpus, tool
from tests.soak import IS_SOAKING

SAMPLES = sorted(Path(__file__).with_name("samples").glob("*.mlir"))
GENERIC = "--mlir-print-op-generic"
SEPARATOR = "\n// -----\n"


def opt(texts, *flags, release=22):
    """What mlir-opt prints for each text: nothing for one that it refuses."""
    command = [tool(f"mlir-opt-{release}"), "--split-input-file", "--allow-unregistered-dialect"]
    done = subprocess.run(
        [*command, *flags], input=SEPARATOR.join(texts), capture_output=True, encoding="utf-8"
    )
    outputs = re.split(r"(?m)^// -----$", done.stdout)
    assert len(outputs) == len(texts), done.stderr
    return [output.strip() for output in outputs]


def assert_same(module, text):
    other = parse(text)
    if not same_ir(module, other):
        assert print_op(module, generic=True) == print_op(other, generic=True)
        pytest.fail("different IR prints alike")


def is_read(module):
    return not any(UNREAD in op.attributes for op in module.walk())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_reads_as_mlir_reads_it(sample):
    text = sample.read_text(encoding="utf-8")
    module = parse(text)
    assert is_read(module)
    ours = [print_op(module), print_op(module, generic=True)]
    for printed in (*ours, *opt([text]), *opt([text, *ours], GENERIC)):
        assert_same(module, printed)


def test_the_samples_hold_every_custom_form():
    folder = Path(__file__).parent
    files = (*SAMPLES, folder / "test_old_spellings.py")
    words = {word for path in files for word in re.findall(r"[\w.]+", path.read_text("utf-8"))}
    names = {name for prefix in DIALECTS for name in op_names(prefix) if custom_reader(name)}
    shown = {name for name in names if name in words or name.partition(".")[2] in words}
    # One op stands for all the LLVM dialect's that share its format.
    formats = {n: known_schema(n).format for n in names if n.startswith("llvm.")}
    shown -= formats.keys() - words
    seen = {formats[name] for name in shown & formats.keys()} - {""}
    shown |= {name for name, format in formats.items() if format in seen}
    linalg = hand_written("linalg").reads
    named = {f"linalg.{name}" for name, read in linalg.items() if read is linalg["matmul"]}
    assert names - shown - named == set()


def test_release_19_prints_the_same_ir():
    """Of the corpus's modules that both releases accept as written."""
    paths = sorted((corpus() / "rewrites").glob("*/after.mlir"))[::4]
    texts = [path.read_text(encoding="utf-8") for path in paths]
    pairs = zip(opt(texts, release=19), opt(texts, GENERIC, release=19), strict=True)
    accepted = [(custom, generic) for custom, generic in pairs if custom]
    assert len(accepted) > len(texts) / 2
    for custom, generic in accepted:
        assert_same(parse(custom), generic)


@pytest.mark.parametrize("folder", ["rewrites", "peer", "miscompiles", "disputed", "models", "lit"])
def test_the_corpus_reads_alike_in_every_form(folder):
    paths = sorted((corpus() / folder).rglob("*.mlir"))
    # Many outputs of `rewrites` come of one input, and are much alike.
    paths = paths[:: 5 if folder == "rewrites" and not IS_SOAKING else 1]
    texts = [part for path in paths for part in path.read_text("utf-8").split("// -----")]
    # MLIR simplifies affine maps as it reads, so the comparison starts from what it printed.
    customs = [text for text in opt(texts) if text]
    assert len(customs) > 0.8 * len(texts)
    modules = list(map(parse, customs))
    printed = list(map(print_op, modules))
    generics = opt(customs, GENERIC)
    for module, ours, generic, again in zip(
        modules, printed, generics, opt(printed, GENERIC), strict=True
    ):
        assert again == generic or same_ir(parse(again), parse(generic))
        if folder != "lit" or is_read(module):
            assert_same(module, generic)
            assert_same(module, ours)
