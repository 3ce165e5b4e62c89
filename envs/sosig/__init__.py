"""Sosig: lay tiles to build sausages, fill orders and spoil the other players' work."""
