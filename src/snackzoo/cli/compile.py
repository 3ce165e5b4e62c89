"""`snackzoo compile`."""

from typing import Annotated

import typer

from snackzoo.envs.registry import games, get_game


def command(
    game: Annotated[
        list[str] | None, typer.Argument(help=f"Any of: {', '.join(games())}.", show_default="all")
    ] = None,
) -> None:
    """Compile games and their agents now, so that no later process waits: for images and clusters."""
    from snackzoo.envs.engine.cache import cache_folder
    from snackzoo.support.progress import progress_bar

    chosen = [get_game(name).id for name in game or games()]
    with progress_bar("Compiling", len(chosen)) as update:
        for done, name in enumerate(chosen, 1):
            _use(name)
            update(done)
    print(f"Compiled {', '.join(chosen)} into {cache_folder()}")


def _use(game: str) -> None:
    """Code is compiled when it first runs, so do a little of all that users do."""
    import snackzoo
    from snackzoo.agents.judge import first_able

    setup = snackzoo.new_table(game, seed=0).setup
    specs = ("random", "heuristic", "ismcts:8", "pretrained", "guided:64")
    agents = [agent for spec in specs if (agent := first_able(setup, spec))]
    for history in {0, int(setup.game.rules.narrate is not None)}:
        env = snackzoo.make(game, history=history)
        env.reset(seed=0)
        while not env.table.done:
            env.last()
            env.step(agents[-1].act(env.table))
        env.table.to_text(), env.table.to_svg(), env.table.resample(0)
        batch = snackzoo.make_batch(game, 1, history=history)
        batch.reset()
        batch.step(agents[0].act_on(batch))
        alone = snackzoo.make_gym(game, history=history)
        alone.step(int(alone.reset(seed=0)[1]["action_mask"].argmax()))
    snackzoo.tournament(game, [*agents, "random"], games=4 * len(agents) * setup.num_players)
