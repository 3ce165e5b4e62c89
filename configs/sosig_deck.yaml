# The house deck for Sosig. It is this project's own design, not the printed cards.
# To play with other cards, copy this file, change it, and pass its path as `deck=`.
#
# Sides are N, E, S and W with the card upright: a head is open to the north, a straight to the north
# and south, a bend to the north and east. `spinner` lists the closed sides that carry half a spinner.
version: 1

heads:
  - {flavour: meaty, count: 4}
  - {flavour: meaty, spinner: S, count: 2}
  - {flavour: pastry, count: 4}
  - {flavour: pastry, spinner: S, count: 2}
  - {flavour: saucy, count: 4}
  - {flavour: saucy, spinner: S, count: 2}
  - {flavour: spicy, count: 4}
  - {flavour: spicy, spinner: S, count: 2}

bodies:
  - {shape: straight, flavour: meaty, count: 3}
  - {shape: straight, flavour: meaty, spinner: E, count: 2}
  - {shape: bend, flavour: meaty, count: 3}
  - {shape: bend, flavour: meaty, spinner: S}
  - {shape: bend, flavour: meaty, spinner: W}
  - {shape: straight, flavour: pastry, count: 3}
  - {shape: straight, flavour: pastry, spinner: E, count: 2}
  - {shape: bend, flavour: pastry, count: 3}
  - {shape: bend, flavour: pastry, spinner: S}
  - {shape: bend, flavour: pastry, spinner: W}
  - {shape: straight, flavour: saucy, count: 3}
  - {shape: straight, flavour: saucy, spinner: E, count: 2}
  - {shape: bend, flavour: saucy, count: 3}
  - {shape: bend, flavour: saucy, spinner: S}
  - {shape: bend, flavour: saucy, spinner: W}
  - {shape: straight, flavour: spicy, count: 3}
  - {shape: straight, flavour: spicy, spinner: E, count: 2}
  - {shape: bend, flavour: spicy, count: 3}
  - {shape: bend, flavour: spicy, spinner: S}
  - {shape: bend, flavour: spicy, spinner: W}

# A length counts both heads. A shape spells the bodies from head to head: Straight on, Left, Right.
orders:
  - {length: 3, points: 2}
  - {length: 4, points: 3, count: 2}
  - {length: 5, points: 4, count: 2}
  - {length: 6, points: 5}
  - {length: 7, points: 6}
  - {shape: L, points: 1, mystery_meat: true}
  - {shape: SS, points: 2, mystery_meat: true}
  - {shape: SL, points: 2, mystery_meat: true}
  - {shape: LL, points: 2, mystery_meat: true}
  - {shape: LR, points: 2, mystery_meat: true}
  - {shape: LSL, points: 3, mystery_meat: true}
  - {shape: LRL, points: 3, mystery_meat: true}
  - {shape: SLS, points: 3, mystery_meat: true}

mystery_meat:
  - {card: chomp, count: 4}
  - {card: burn, count: 4}
  - {card: bonus, points: 1, count: 2}
  - {card: bonus, points: 2, count: 2}

# A player below the minimum loses the penalty. The best of those who reach it gains the prize.
awards:
  - {name: longest, minimum: 5, prize: 4, penalty: 2}
  - {name: sosigs, minimum: 2, prize: 4, penalty: 2}
  - {name: flavours, minimum: 3, prize: 4, penalty: 2}
  - {name: bends, minimum: 3, prize: 4, penalty: 2}
  - {name: straights, minimum: 3, prize: 4, penalty: 2}
  - {name: meaty, minimum: 3, prize: 4, penalty: 2}
  - {name: pastry, minimum: 3, prize: 4, penalty: 2}
  - {name: saucy, minimum: 3, prize: 4, penalty: 2}
  - {name: spicy, minimum: 3, prize: 4, penalty: 2}
