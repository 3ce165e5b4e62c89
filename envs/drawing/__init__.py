"""What every game's picture needs: SVG shapes, a palette, pixels and a window."""
