"""PettingZoo and Gymnasium environments over the engine."""
