"""A short way to write TOSA, whose ops repeat every type."""

import re

_STEP = re.compile(r"([\w,]+) = (\w+) ([^{]*?) ?(\{.*\})? -> (\S+)")


def tosa(arguments, steps, symbols=""):
    """`@f`, as in `tosa("x: 2xi8", "y = tile x <3> -> 6xi8; z = abs y -> 6xi8")`.

    `<2,3>` is a shape, and `[1,2]:2xi8` a constant. It returns the last result, or the value that a
    last step names. A step that starts with `%` or `tosa.` is MLIR, with `-> TYPE` after a `|`.
    """
    types = {
        name: f"tensor<{type}>" for name, type in re.findall(r"(\w+): (\S+?)(?:,|$)", arguments)
    }
    header, lines = ", ".join(f"%{name}: {type}" for name, type in types.items()), []

    def value(word):
        if word in types:
            return word
        name = f"k{len(lines)}"
        if word.startswith("<"):
            length = len(word.split(","))
            types[name] = f"!tosa.shape<{length}>"
            values = f"dense<[{word[1:-1]}]> : tensor<{length}xindex>"
        else:
            elements, _, type = word.rpartition(":")
            types[name] = f"tensor<{type}>"
            values = f"dense<{elements}> : {types[name]}"
        op = "const_shape" if word.startswith("<") else "const"
        lines.append(f'%{name} = "tosa.{op}"() <{{values = {values}}}> : () -> {types[name]}')
        return name

    for step in [step.strip() for step in steps.split(";")]:
        if step.startswith(("%", "tosa.")):
            text, _, type = step.partition(" | ")
            lines.append(text)
            if type:
                last = text.split()[0][1:]
                types[last] = f"tensor<{type}>"
        elif found := _STEP.fullmatch(step):
            names, operands = found[1].split(","), [value(word) for word in found[3].split()]
            types |= dict.fromkeys(names, f"tensor<{found[5]}>")
            inputs, outputs = [", ".join(map(types.get, side)) for side in (operands, names)]
            results, uses = [", ".join(f"%{name}" for name in side) for side in (names, operands)]
            lines.append(
                f"{results} = tosa.{found[2]} {uses} {found[4] or ''} : ({inputs}) -> ({outputs})"
            )
            last = names[-1]
        else:
            last = value(step)
    body = "\n".join([*lines, f"return %{last} : {types[last]}"])
    return f"{symbols}\nfunc.func @f({header}) -> {types[last]} {{\n{body}\n}}\n"


def window(**attributes):
    """The attributes of a convolution or a pool."""

    def spelt(value):
        return f"array<i64: {str(value)[1:-1]}>" if isinstance(value, list) else value

    return "{" + ", ".join(f"{name} = {spelt(value)}" for name, value in attributes.items()) + "}"


def rescaling(rounding="SINGLE_ROUND", *flags):
    """The attributes of a `rescale` by 32 bits, with `flags` turned the other way."""
    usual = {
        "scale32": True,
        "per_channel": False,
        "input_unsigned": False,
        "output_unsigned": False,
    }
    words = {name: str(value != (name in flags)).lower() for name, value in usual.items()}
    return window(rounding_mode=rounding, **words)
