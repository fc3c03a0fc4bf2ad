## The buttons that select a map view.

map-view-name-terrain = terrain
map-view-name-height = height
map-view-name-light = light
map-view-name-slope = slope
map-view-name-temperature = temperature
map-view-name-rainfall = rainfall
map-view-name-move-cost = move cost
map-view-name-regions = regions

## Legend titles.

map-view-title-terrain = Terrain
map-view-title-height = Height in steps, contours every { $interval }
map-view-title-light = Light
map-view-title-slope = Steps to a neighbour
map-view-title-temperature = Temperature
map-view-title-temperature-spring = Temperature in spring
map-view-title-temperature-summer = Temperature in summer
map-view-title-temperature-autumn = Temperature in autumn
map-view-title-temperature-winter = Temperature in winter
map-view-title-rainfall = Rain in a year
map-view-title-move-cost = Cost to enter, on the level
map-view-title-regions = Regions: { $count }

## Legend titles in a split view. $title is one of the titles above, in lowercase.

map-view-quadrant-north-west = North-west: { $title }
map-view-quadrant-north-east = North-east: { $title }
map-view-quadrant-south-west = South-west: { $title }
map-view-quadrant-south-east = South-east: { $title }

## Legend entries.

map-view-label-at-least = { $value } or more
map-view-label-celsius = { $value } °C
map-view-label-centimeters = { $value } cm
map-view-label-day = Day: seen from { $range ->
        [one] { $range } hex
       *[other] { $range } hexes
    }
map-view-label-twilight = Twilight: seen from { $range ->
        [one] { $range } hex
       *[other] { $range } hexes
    }
map-view-label-night = Night: seen from { $range ->
        [one] { $range } hex
       *[other] { $range } hexes
    }
map-view-label-tile-count = { $count ->
        [one] { $count } tile
       *[other] { $count } tiles
    }
map-view-label-impassable = cannot be entered
map-view-label-no-climate = only worlds have a climate
