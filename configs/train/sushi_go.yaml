imitation: 0.03
tables: 1024
batch_size: 2048
learning_rate: [0.008, 0.0001]
weight_decay: 0.06
entropy: [0.15, 0.04]
lead_reward: [0.1, 0.0]
gae_lambda: 0.75
value_weight: 3
heuristic_share: 0.25
temperature: 0.3
