"""Reduces a C++ predicate on types to an expression that `ir.schema.constraints` reads."""

import re

from mlir_prove.ir.schema.generator.records import Record, Unknown

# Each pattern is a whole test, without namespaces, casts, spaces or outer parentheses.
_TESTS = {
    r"true": "any",
    r"isa<IndexType>\(self\)": "index",
    r"isa<IntegerType>\(self\)": "integer",
    r"isa<FloatType>\(self\)": "float",
    r"isa<FunctionType>\(self\)": "function",
    r"isa<ComplexType>\(self\)": "complex",
    r"isa<Float(\d\w+)Type>\(self\)": r"exactly('f\1')",
    r"isa<ShapedType>\(self\)": "shaped",
    r"isa<TensorType>\(self\)": "tensor",
    r"isa<RankedTensorType>\(self\)": "ranked_tensor",
    r"isa<UnrankedTensorType>\(self\)": "unranked_tensor",
    r"isa<BaseMemRefType>\(self\)": "memref",
    r"isa<MemRefType>\(self\)": "ranked_memref",
    r"isa<UnrankedMemRefType>\(self\)": "unranked_memref",
    r"isa<VectorType>\(self\)": "vector",
    r"isa<FixedVectorType>\(self\)": "fixed_vector",
    r"isa<ScalableVectorType>\(self\)": "scalable_vector",
    # Only builtin types are known to implement these three.
    r"isa<TensorLikeType>\(self\)": "tensor",
    r"isa<BufferLikeType>\(self\)": "memref",
    r"self\.hasTrait<ValueSemantics>\(\)": "tensor_or_vector",
    r"self\.isSignlessInteger\(\)": "signless",
    r"self\.isSignlessInteger\((\d+)\)": r"exactly('i\1')",
    r"self\.isSignlessIntOrIndex\(\)": "signless | index",
    r"self\.isSignedInteger\(\)": "signed",
    r"self\.isUnsignedInteger\(\)": "unsigned",
    r"self\.hasRank\(\)": "ranked",
    r"self\.hasStaticShape\(\)": "static",
    r"self\.isStrided\(\)": "strided",
    r"self\.getRank\(\)==(\d+)": r"rank(\1)",
    r"self\.getRank\(\)>=(\d+)": r"min_rank(\1)",
    r"self\.getRank\(\)>0": "min_rank(1)",
    r"all_of\(self\.getShape\(\),\[\]\(autov\)\{returnv!=0;\}\)": "not_empty",
    r"all_of\(self\.getShape\(\),\[\]\(autov\)\{returnv==1;\}\)": "unit",
    r"isa_tosa_shape_type\(self\)": "named('!tosa.shape')",
    r"isa<QuantizedType>\(self\)": "quantized",
    r"isCompatibleOuterType\(self\)": "llvm",
    r"isCompatibleVectorType\(self\)": "vector & rank(1)",
    r"isCompatibleFloatingPointType\(self\)": "float",
    r"!isScalableVectorType\(self\)": "~scalable_vector",
    r"isa<LLVMPointerType>\(self\)": "pointer",
    r"self\.getAddressSpace\(\)==(\d+)": r"space(\1)",
    r"isa<LLVMStructType>\(self\)": "struct",
    r"isa<LLVMStructType,LLVMArrayType>\(self\)": "aggregate",
    r"isa<LLVMTokenType>\(self\)": "exactly('!llvm.token')",
    r"!isa<LLVMVoidType,LLVMFunctionType>\(self\)": "storable",
    r"isLoadableType\(self\)|isa<PointerElementTypeInterface>\(self\)": "llvm & storable",
    # A quantized type is only carried along, so its width is not known.
    r"self\.getStorageTypeIntegralWidth\(\)==\d+": "any",
}
_ELEMENT = "self.getElementType()"
_ON_ELEMENT = ("[](TypeelementType){return", f";}}({_ELEMENT})")


def bare(code: str) -> str:
    code = re.sub(r"\s+|\w*::", "", code)
    code = re.sub(r"cast<\w+>\(self\)", "self", code.replace("$_self", "self"))
    return code[1:-1] if code.startswith("(") and code.endswith(")") else code


def reduced(predicate: Record) -> str:
    if predicate.is_a("CPred"):
        return _test(predicate)
    kind, children = predicate["kind"].name, predicate["children"]
    if kind == "PredCombinerAnd":
        return _all_of(list(map(reduced, children)))
    if kind == "PredCombinerOr":
        return _one_of(list(map(reduced, children)))
    if kind == "PredCombinerNot" and (inner := reduced(children[0])).isidentifier():
        return f"~{inner}"
    if kind == "PredCombinerSubstLeaves" and bare(predicate["replacement"]) == _ELEMENT:
        return _element(children[0])
    if kind == "PredCombinerConcat":
        (child,) = children
        around = bare(predicate["prefix"]), bare(predicate["suffix"])
        if around == _ON_ELEMENT and child["replacement"] == "elementType":
            return _element(child["children"][0])
    raise Unknown(f"the combination {kind}")


def _test(predicate: Record) -> str:
    code = predicate.code("predExpr")
    if found := re.fullmatch(r"\(::llvm::isa<([\w:]+)>\(\$_self\)\)", code):
        for type in predicate.all_of("TypeDef"):
            if type["cppType"] == found[1] and type["mnemonic"]:
                name = f"!{type['dialect']['name']}.{type['mnemonic']}"
                return f"named('{name}')" if type["parameters"] else f"exactly('{name}')"
    for pattern, expression in _TESTS.items():
        if found := re.fullmatch(pattern, bare(code)):
            return found.expand(expression)
    raise Unknown(f"the predicate {code}")


def _element(predicate: Record) -> str:
    inner = reduced(predicate)
    return "any" if inner == "any" else f"element({inner})"


def _parts(expressions: list[str], operator: str) -> list[str]:
    """The distinct operands of `operator` at the top of each expression."""
    parts = []
    for expression in expressions:
        start = 0
        for found in re.finditer(re.escape(f" {operator} "), expression):
            before = expression[: found.start()]
            if before.count("(") == before.count(")"):
                parts.append(before[start:])
                start = found.end()
        parts.append(expression[start:])
    return list(dict.fromkeys(parts))


def _all_of(expressions: list[str]) -> str:
    needed = [expression for expression in expressions if expression != "any"]
    if len(needed) < 2:
        return needed[0] if needed else "any"
    enclosed = [f"({e})" if len(_parts([e], "|")) > 1 else e for e in needed]
    return " & ".join(_parts(enclosed, "&"))


def _one_of(expressions: list[str]) -> str:
    *others, last = parts = _parts(expressions, "|")
    if last == f"tensor_or_vector & element({' | '.join(others)})":
        return f"like({' | '.join(others)})"
    return "any" if "any" in parts else " | ".join(parts)
