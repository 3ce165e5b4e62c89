outlook: true
layers: [48, 48]
batch_size: 1024
weight_decay: 0.04
entropy: [0.05, 0.015]
gae_lambda: 0.6
value_weight: 5
heuristic_share: 0.25
wild_share: 0.5
imitation: 0.05
temperature: 0.3
