"""Seeded random games for the tests of pictures, records and replays."""

import random

import snackzoo


def random_record(game, num_players=3, seed=1, names=(), **options):
    table = snackzoo.new_table(game, num_players, seed, **options)
    dice, actions = random.Random(seed), []
    while not table.done:
        actions.append(dice.choice(table.legal_actions()))
        table.step(actions[-1])
    return snackzoo.GameRecord.of(table.setup, seed, actions, names), table
