# The preset menus of Sushi Go Party!. Nigiri are always served.
# A file of your own holds one menu: the four lines under a name here, without the name.
my_first_meal:
  roll: maki
  appetizers: [tempura, sashimi, miso_soup]
  specials: [wasabi, tea]
  dessert: green_tea_ice_cream
sushi_go:
  roll: maki
  appetizers: [tempura, sashimi, dumpling]
  specials: [chopsticks, wasabi]
  dessert: pudding
party_sampler:
  roll: temaki
  appetizers: [tempura, dumpling, tofu]
  specials: [wasabi, menu]
  dessert: green_tea_ice_cream
master_menu:
  roll: temaki
  appetizers: [onigiri, tofu, sashimi]
  specials: [spoon, takeout_box]
  dessert: fruit
points_platter:
  roll: uramaki
  appetizers: [onigiri, dumpling, edamame]
  specials: [special_order, tea]
  dessert: green_tea_ice_cream
cutthroat_combo:
  roll: temaki
  appetizers: [eel, tofu, miso_soup]
  specials: [spoon, soy_sauce]
  dessert: pudding
big_banquet:
  roll: maki
  appetizers: [tempura, dumpling, eel]
  specials: [spoon, chopsticks]
  dessert: green_tea_ice_cream
dinner_for_two:
  roll: uramaki
  appetizers: [onigiri, tofu, miso_soup]
  specials: [menu, special_order]
  dessert: fruit
