"""Sixteen float32 values as one numba value, so that a kernel can keep a tile of rows in vector registers.

LLVM maps the type to whatever the processor has: one AVX-512 register, two AVX2 or four NEON.
Each of the sixteen places is a lane. Operations work lane by lane, and only inside kernels.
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

#: What annotations call a value of the numba type below.
Lanes = Any

_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)
_INTEGERS = ir.VectorType(_INT32, LANES)
#: Loads and stores ask only for the alignment of one value, in bytes, so they work on any array.
_ALIGNMENT = 4


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = LanesType()


@register_model(LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _operation(signature: Any) -> Callable[[Callable[..., Any]], Any]:
    """Makes a numba function of fixed types from `build(builder, *arguments)`, which writes its body in LLVM."""

    def decorate(build: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return build(builder, *arguments)

        # numba reads the number of arguments from the function that it is given.
        by_argument_count: dict[int, Callable[..., Any]] = {
            1: lambda typing, a: (signature, generate),
            2: lambda typing, a, b: (signature, generate),
            3: lambda typing, a, b, c: (signature, generate),
            4: lambda typing, a, b, c, d: (signature, generate),
        }
        return intrinsic(by_argument_count[len(signature.args)])

    return decorate


def _call_llvm(builder: Any, name: str, *arguments: Any) -> Any:
    function_type = ir.FunctionType(_FLOATS, [_FLOATS] * len(arguments))
    function = cgutils.get_or_insert_function(builder.module, function_type, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, arguments)


def _as_bits(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))


@_operation(_lanes(types.float32))
def broadcast(builder: Any, value: Any) -> Any:
    """The same value in every lane."""
    in_first_lane = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), value, _INT32(0))
    return builder.shuffle_vector(in_first_lane, in_first_lane, ir.Constant(_INTEGERS, None))


@_operation(types.float32(_lanes, types.int64))
def in_lane(builder: Any, values: Any, lane: Any) -> Any:
    """The value in one lane."""
    return builder.extract_element(values, lane)


@_operation(_lanes(_lanes))
def sqrt(builder: Any, values: Any) -> Any:
    return _call_llvm(builder, "sqrt", values)


@_operation(_lanes(_lanes, _lanes, _lanes))
def multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, in one instruction where the processor has it."""
    return _call_llvm(builder, "fmuladd", a, b, c)


@_operation(_lanes(_lanes, _lanes, _lanes, _lanes))
def if_less(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""
    return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)


@_operation(_lanes(_lanes, _lanes))
def minimum(builder: Any, a: Any, b: Any) -> Any:
    """Where either is NaN, it gives b."""
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


@_operation(_lanes(_lanes, _lanes))
def maximum(builder: Any, a: Any, b: Any) -> Any:
    """Where either is NaN, it gives b."""
    return builder.select(builder.fcmp_ordered("<", b, a), a, b)


@_operation(types.int64(_lanes, _lanes))
def not_above(builder: Any, a: Any, b: Any) -> Any:
    """True for NaN too, so that a lane which overflowed is always looked at again."""
    return _as_bits(builder, builder.fcmp_unordered("<=", a, b))


@_operation(types.int64(_lanes, _lanes))
def differs(builder: Any, a: Any, b: Any) -> Any:
    """True for NaN too."""
    return _as_bits(builder, builder.fcmp_unordered("!=", a, b))


@_operation(types.int64(types.int64))
def count_bits(builder: Any, bits: Any) -> Any:
    """In how many lanes a comparison was true."""
    return builder.ctpop(bits)


@_operation(types.int64(types.int64))
def first_bit(builder: Any, bits: Any) -> Any:
    """The first lane in which a comparison was true."""
    zero_is_undefined = ir.IntType(1)(0)
    return builder.cttz(bits, zero_is_undefined)


def _define_operator(symbol: Any, instruction: str) -> None:
    @_operation(_lanes(_lanes, _lanes))
    def apply(builder: Any, a: Any, b: Any) -> Any:
        return getattr(builder, instruction)(a, b)

    def for_types(a, b):  # type: ignore[no-untyped-def]  # numba compares its signature with the lambda's.
        if a == b == _lanes:
            return lambda a, b: apply(a, b)
        return None

    overload(symbol)(for_types)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where sixteen values start, for an operation whose first two arguments are an array and an offset."""
    array_type = signature.args[0]
    array, offset = arguments[:2]
    start = builder.gep(context.make_array(array_type)(context, builder, array).data, [offset])
    return builder.bitcast(start, ir.VectorType(context.get_data_type(array_type.dtype), LANES).as_pointer())


@intrinsic
def _load(typing: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = builder.load(_address(context, builder, signature, arguments), align=_ALIGNMENT)
        return values if array.dtype == types.float32 else builder.sitofp(values, _FLOATS)

    return _lanes(array, types.int64), generate


@intrinsic
def _store(typing: Any, array: Any, offset: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stored = arguments[2]
        if array.dtype != types.float32:
            stored = builder.fptosi(stored, _INTEGERS)
        builder.store(stored, _address(context, builder, signature, arguments), align=_ALIGNMENT)
        return context.get_dummy_value()

    return types.none(array, types.int64, _lanes), generate


@intrinsic
def _prefetch(typing: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        function_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")
        for_reading = _INT32(0)
        into_nearest_cache = _INT32(3)
        as_data = _INT32(1)
        builder.call(function, [address, for_reading, into_nearest_cache, as_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), generate


#: These take a C-ordered array (float32 or int32, to load and store) and an offset into its flattened form.
load: Any = _load
store: Any = _store
#: Asks for memory that will soon be read. An offset past the array's end does no harm.
prefetch: Any = _prefetch
