# Guided search's settings for each game, chosen by the matches in docs/results.md. docs/agents.md explains the keys.
sushi_go: {horizon: 1}
sushi_go_party: {horizon: 1}
