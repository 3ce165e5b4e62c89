"""The games, their engine and their adapters. `adapters.registration` adds `sushi_go_v0` and its like."""
