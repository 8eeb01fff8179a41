"""A vector of floats as a Numba value, so that a kernel works on one state in each lane.

Numba does not vectorise across the lattice's scattered rows by itself. These few operations emit
LLVM's portable vector type instead, which becomes AVX, SSE or NEON as the machine allows. They
work only inside kernels, on C-ordered float32 arrays whose rows are `LANES` wide.
"""

from collections.abc import Callable
from typing import Any, NewType, SupportsFloat, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from fivedice.solver.payoffs import Table

LANES = 32

Vector = NewType("Vector", object)

_VECTOR = ir.VectorType(ir.FloatType(), LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name=f"fivedice.float32x{LANES}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_vector = _VectorType()


def _row_address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _load(_typing: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_address(context, builder, signature, arguments), align=4)

    return _vector(array, row), emit


def _store(_typing: Any, array: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_address(context, builder, signature, arguments), align=4)

    return types.void(array, row, vector), emit


def _broadcast(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        index = ir.IntType(32)
        first = builder.insert_element(_VECTOR(ir.Undefined), arguments[0], index(0))
        return builder.shuffle_vector(first, first, ir.VectorType(index, LANES)(None))

    return _vector(types.float32), emit


def _lane_by_lane(
    name: str, operate: Callable[[Any, Any, Any], Any]
) -> Callable[[Vector, Vector], Vector]:
    def operation(_typing: Any, left: Any, right: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return operate(builder, *arguments)

        return _vector(left, right), emit

    operation.__name__ = name
    return cast(Callable[[Vector, Vector], Vector], intrinsic(operation))


def _where_greater(_typing: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments[:2]), *arguments[2:])

    return _vector(left, right, then, otherwise), emit


load: Callable[[Table, int], Vector] = intrinsic(_load)
store: Callable[[Table, int, Vector], None] = intrinsic(_store)
broadcast: Callable[[SupportsFloat], Vector] = intrinsic(_broadcast)
where_greater: Callable[[Vector, Vector, Vector, Vector], Vector] = intrinsic(_where_greater)
add = _lane_by_lane("add", lambda builder, a, b: builder.fadd(a, b))
subtract = _lane_by_lane("subtract", lambda builder, a, b: builder.fsub(a, b))
multiply = _lane_by_lane("multiply", lambda builder, a, b: builder.fmul(a, b))
divide = _lane_by_lane("divide", lambda builder, a, b: builder.fdiv(a, b))
maximum = _lane_by_lane(
    "maximum", lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b)
)
