### The description of a unit type, in the reference and the skirmish setup.

# $movement is a list of movement stats, separated by middle dots.
unit-details-stats = Health { $health } · { $movement }
unit-details-stats-with-price = { $price } points · Health { $health } · { $movement }

# All three arguments are in height steps.
unit-details-height-limits = { $height ->
    [one] { $height } step tall · Drops { $max_drop } · Wades { $max_wade_depth }
   *[other] { $height } steps tall · Drops { $max_drop } · Wades { $max_wade_depth }
}

unit-details-weight = Weight { $weight }
# $summary is the name of an ability, with its stats.
unit-details-ability-with-supplies = { $summary }, for 1 of { $supplies } supplies
