"""Sixteen float32 values as one numba value, so that a kernel can keep a tile of rows in vector registers.

LLVM maps the type to whatever the processor has: one AVX-512 register, two AVX2 or four NEON.
Comparisons give an integer with one bit for each lane.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)

#: What annotations call a value of the numba type below.
Lanes = Any


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = LanesType()


@register_model(LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _operation(signature: Any, build: Callable[..., Any]) -> Any:
    """A numba function of fixed types, whose body `build(builder, *arguments)` writes in LLVM."""
    typed = signature, lambda context, builder, _, arguments: build(builder, *arguments)
    by_count: list[Callable[..., Any]] = [
        lambda typing, a: typed,
        lambda typing, a, b: typed,
        lambda typing, a, b, c: typed,
        lambda typing, a, b, c, d: typed,
    ]
    return intrinsic(by_count[len(signature.args) - 1])


def _call(builder: Any, name: str, *arguments: Any) -> Any:
    kind = ir.FunctionType(_FLOATS, [_FLOATS] * len(arguments))
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32"), arguments)


def _spread(builder: Any, value: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), value, _INT32(0))
    return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INT32, LANES), None))


def _bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), _INT64)


def _if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


_binary = _lanes(_lanes, _lanes)
_test = types.int64(_lanes, _lanes)

spread = _operation(_lanes(types.float32), _spread)
lane = _operation(types.float32(_lanes, types.int64), lambda b, values, i: b.extract_element(values, i))
root = _operation(_lanes(_lanes), lambda b, x: _call(b, "sqrt", x))
multiply_add = _operation(_lanes(_lanes, _lanes, _lanes), lambda b, x, y, z: _call(b, "fmuladd", x, y, z))
if_less = _operation(_lanes(_lanes, _lanes, _lanes, _lanes), _if_less)
least = _operation(_binary, lambda b, x, y: _if_less(b, x, y, x, y))
most = _operation(_binary, lambda b, x, y: _if_less(b, y, x, x, y))
#: Both tests are true for NaN, so that a lane which overflowed is always looked at again.
not_above = _operation(_test, lambda b, x, y: _bits(b, b.fcmp_unordered("<=", x, y)))
differs = _operation(_test, lambda b, x, y: _bits(b, b.fcmp_unordered("!=", x, y)))
count_bits = _operation(types.int64(types.int64), lambda b, bits: b.ctpop(bits))
first_bit = _operation(types.int64(types.int64), lambda b, bits: b.cttz(bits, ir.IntType(1)(0)))


def _define_operator(symbol: Any, instruction: str) -> None:
    apply = _operation(_binary, lambda builder, x, y: getattr(builder, instruction)(x, y))
    overload(symbol)(lambda x, y: (lambda x, y: apply(x, y)) if x == y == _lanes else None)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any) -> Any:
    start = builder.gep(context.make_array(array_type)(context, builder, array).data, [offset])
    return builder.bitcast(start, ir.VectorType(context.get_data_type(array_type.dtype), LANES).as_pointer())


@intrinsic
def _load(typing: Any, array: Any, offset: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = builder.load(_address(context, builder, array, *arguments), align=4)
        return values if array.dtype == types.float32 else builder.sitofp(values, _FLOATS)

    return _lanes(array, types.int64), build


@intrinsic
def _store(typing: Any, array: Any, offset: Any, values: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        target, at, new = arguments
        if array.dtype != types.float32:
            new = builder.fptosi(new, ir.VectorType(_INT32, LANES))
        builder.store(new, _address(context, builder, array, target, at), align=4)
        return context.get_dummy_value()

    return types.none(array, types.int64, _lanes), build


@intrinsic
def _prefetch(typing: Any, array: Any, offset: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(_address(context, builder, array, *arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _INT32(0), _INT32(3), _INT32(1)])
        return context.get_dummy_value()

    return types.none(array, types.int64), build


#: These take a C-ordered array (float32 or int32, to load and store) and an offset into its flattened form.
load: Any = _load
store: Any = _store
prefetch: Any = _prefetch
