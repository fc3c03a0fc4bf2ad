# Map properties, edit errors and lint warnings.

map-season-spring = spring
map-season-summer = summer
map-season-autumn = autumn
map-season-winter = winter
map-temperature = { $degrees } °C
map-rainfall = { $centimeters } cm

map-edge-north = N
map-edge-northeast = NE
map-edge-southeast = SE
map-edge-south = S
map-edge-southwest = SW
map-edge-northwest = NW

## Edit errors

map-error-off-map = the hex is off the map
map-error-too-many-floors = a hex can have at most { $limit } floors
map-error-overlaps = it is not clear of the ground or of another floor in that hex
map-error-ladder-too-long = a ladder joins two tiles in the same hex or in neighbouring ones
map-error-second-ladder = a tile can have only one ladder

## Lint warnings. $side and $origin are side numbers, and $reason is a whole sentence.

map-lint-too-few-sides = a battle needs starts for at least two sides
map-lint-unwalkable-start = this start cannot be stood on. { $reason }
map-lint-unwalkable-capture-zone = contested ground cannot be stood on. { $reason }
map-lint-unwalkable-exit = this exit cannot be stood on. { $reason }
map-lint-steep-slope = this slope is steeper than 50°
map-lint-start-cannot-reach = this start of side { $side } cannot reach side { $origin }'s start
map-lint-unreachable-start = this start of side { $side } cannot be reached from side { $origin }'s start
map-lint-unreachable-capture-zone = contested ground cannot be reached from side { $origin }'s start
map-lint-unreachable-exit = this exit cannot be reached from side { $origin }'s start
map-lint-pit = { $count ->
    [one] a pit of { $count } walkable tile has no way out
   *[other] a pit of { $count } walkable tiles has no way out
}
map-lint-island = { $count ->
    [one] an island of { $count } walkable tile cannot be reached from side { $origin }'s start
   *[other] an island of { $count } walkable tiles cannot be reached from side { $origin }'s start
}
map-lint-omitted = and { $count } more like the last
