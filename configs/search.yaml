# ISMCTS settings for each game, chosen by the matches in docs/results.md. docs/agents.md explains the keys.
sushi_go: {horizon: 1}
sushi_go_party: {horizon: 1}
fruit_spy: {expand_after: 100}
sosig: {horizon: 8, prior: 0.1}
