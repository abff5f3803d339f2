"""A hint that lets a kernel overlap its waits for memory."""

from typing import Any

from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import intrinsic


def _prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the cache. An index out of range is harmless."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        position = context.cast(builder, arguments[1], index, types.intp)
        address = builder.bitcast(builder.gep(data, [position]), cgutils.voidptr_t)
        word = ir.IntType(32)
        hint_type = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, hint_type, "llvm.prefetch.p0")
        for_reading, keep_close, data_cache = word(0), word(3), word(1)
        builder.call(hint, [address, for_reading, keep_close, data_cache])
        return context.get_dummy_value()

    return types.void(array, index), generate


prefetch: Any = (lambda _array, _index: None) if config.DISABLE_JIT else intrinsic(_prefetch)
