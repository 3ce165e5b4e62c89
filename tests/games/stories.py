def told(table, seat, act):
    """The words for what a seat is told while `act()` plays on the table."""
    before = len(table.history(seat))
    act()
    return table.setup.game.render_events(table.history(seat)[before:], seat)
