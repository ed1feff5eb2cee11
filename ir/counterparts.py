"""The ops of the LLVM dialect that compute what an op of another dialect does."""

_PAIRS = {
    ("llvm.", "arith."): """
        add:addi sub:subi mul:muli sdiv:divsi udiv:divui srem:remsi urem:remui and:andi or:ori
        xor:xori shl:shli ashr:shrsi lshr:shrui icmp:cmpi fadd:addf fsub:subf fmul:mulf fdiv:divf
        frem:remf fneg:negf fcmp:cmpf sext:extsi zext:extui trunc:trunci fpext:extf fptrunc:truncf
        sitofp uitofp fptosi fptoui
    """,
    ("llvm.intr.", "arith."): """
        smax:maxsi smin:minsi umax:maxui umin:minui maximum:maximumf minimum:minimumf
        maxnum:maxnumf minnum:minnumf experimental.constrained.fptrunc:truncf
    """,
    ("llvm.intr.", "math."): """
        acos asin atan atan2 ceil copysign cos cosh ctlz ctpop cttz exp exp2 floor fma log log10
        log2 round roundeven sin sincos sinh sqrt tan tanh trunc abs:absi fabs:absf pow:powf
        powi:fpowi
    """,
}

_COUNTERPARTS = {
    own + pair.partition(":")[0]: other + pair.rpartition(":")[2]
    for (own, other), pairs in _PAIRS.items()
    for pair in pairs.split()
}


def counterpart(name: str) -> str:
    """The op that lowers to the op `name`, or else that op itself. Their flags may differ."""
    if name.startswith(("llvm.intr.vector.reduce.", "llvm.intr.vp.reduce.")):
        return "vector.reduction"
    return _COUNTERPARTS.get(name, name)
