# ISMCTS settings for each game, chosen by the matches in docs/results.md. docs/agents.md explains the keys.
sushi_go: {horizon: 1, noise: 0.25, prior: 0.2, exploration: 0.2}
sushi_go_party: {horizon: 1, noise: 0.25, care: 1, prior: 0.2, exploration: 0.2}
fruit_spy: {care: 0.3, exploration: 0.2}
sosig: {horizon: 3, noise: 0.03, prior: 0.1}
