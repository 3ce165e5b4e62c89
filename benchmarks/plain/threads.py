"""A pool of Python's, whose threads have a fixed share each and nothing in common."""

from concurrent.futures import ThreadPoolExecutor

from snackzoo.envs.engine.shares import give_up, new_board
from snackzoo.envs.engine.threads import Work

_POOL = ThreadPoolExecutor()


def run_together(work: Work, rows: int, threads: int) -> None:
    boards = [new_board(threads) for _ in range(threads)]
    for thread, board in enumerate(boards):
        board[1:, 0], board[1 + thread, 0] = rows, 0  # the other shares are claimed
        give_up(board)  # so that the caller waits here, not in compiled code
    helpers = [_POOL.submit(work, boards[thread], thread) for thread in range(1, threads)]
    work(boards[0], 0)
    for helper in helpers:
        helper.result()
