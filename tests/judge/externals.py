"""Bodies for external functions. The first word of a name says what the function does."""

import itertools

from mlir_prove.ir.types import I64, INDEX, FloatType, MemRefType


def _number(code, index, type):
    if isinstance(type, FloatType):
        return code.cast("arith.sitofp", code.cast("arith.index_cast", index, I64), type)
    return code.cast("arith.index_cast", index, type)


def _log(code, name, arguments, parameters):
    """All that the function can see."""
    code.say(f"call of {name}\\n")
    for argument in arguments:
        code.show(argument)
    buffers = [argument for argument in arguments if isinstance(argument.type, MemRefType)]
    for first, second in itertools.combinations(buffers, 2):
        code.say("arguments alias ")
        code.show(code.compare("eq", code.address(first), code.address(second)))
    code.show_memory(parameters)


def add_external(code, name, signature, parameters):
    role = name.partition("_")[0]

    def body(*arguments):
        if role == "peek":
            (source,) = arguments
            last = code.arith("subi", code.size(source, 0), 1)
            return [code.let(f"memref.load {source}[{last}] : {source.spelt}", source.type.element)]
        _log(code, name, arguments, parameters)
        (count,) = code.call("count_call", [], [INDEX])
        if role == "check":
            with code.when(code.compare("eq", arguments[0], 0)):
                code.say("exit\\n")
                code.call("leave")
        if role == "write":
            target = arguments[-1]
            with code.loop(code.size(target, 0)) as at:
                value = _number(code, code.arith("addi", count, at), target.type.element)
                code.do(f"memref.store {value}, {target}[{at}] : {target.spelt}")
        if role == "pick":
            return arguments
        return [_number(code, count, type) for type in signature.results]

    code.define(name, signature.inputs, body)
