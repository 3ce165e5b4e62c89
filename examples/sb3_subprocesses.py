"""Stock MaskablePPO against the heuristic, with each environment in a process of its own."""

import argparse
from functools import partial

from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import SubprocVecEnv

import snackzoo


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--start-method", choices=["fork", "forkserver", "spawn"])
    given = parser.parse_args()

    make_env = partial(snackzoo.make_gym, "sushi_go", opponents="heuristic", reward="score")
    env = SubprocVecEnv([make_env] * 2, start_method=given.start_method)
    model = MaskablePPO("MlpPolicy", env, n_steps=128, gamma=0.9, seed=0).learn(given.steps)
    env.close()
    print(snackzoo.evaluate("sushi_go", [model, "random", "random", "random"], games=200, seed=0))


if __name__ == "__main__":
    main()
