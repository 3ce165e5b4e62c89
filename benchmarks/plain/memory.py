"""No prefetching. The module's other operations do what plain code cannot do at all."""

from snackzoo.envs.engine.kernel import Array, inlined


@inlined
def prefetch_line(vector: Array, offset: int) -> None:
    pass
