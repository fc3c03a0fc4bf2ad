## The summary panel.

debug-overlay-frame-statistics = { $milliseconds } ms a frame · { $triangles } triangles
debug-overlay-legend-walkable = walkable
debug-overlay-legend-unwalkable = not walkable
debug-overlay-legend-low-barrier = low barrier
debug-overlay-legend-high-barrier = high barrier
debug-overlay-legend-one-way = one-way drop
debug-overlay-legend-ladder = ladder
debug-overlay-legend-upper-floor = upper floor

## The tile panel.

debug-overlay-unit-type = Judge for
debug-overlay-no-tile = Point at a tile to see its data.
debug-overlay-tile-heading = Tile { $coord }
debug-overlay-entry-cost = Walkable, and costs { $cost }

debug-overlay-id = Id
debug-overlay-floor = Floor
debug-overlay-floor-value = { $floor }, of { $count } in this hex
debug-overlay-terrain = Terrain
debug-overlay-terrain-with-cover = { $terrain }, gives cover
debug-overlay-height = Height
debug-overlay-height-value = { $steps } steps ({ $units } units)
debug-overlay-obstacle-top = True height
debug-overlay-slope = Slope
debug-overlay-slope-value = { $degrees }°
debug-overlay-water = Water
debug-overlay-headroom = Headroom
debug-overlay-no-ceiling = open sky
debug-overlay-min-light = Least light
debug-overlay-min-light-value = { $percent }%
debug-overlay-blocked-edges = Blocked
debug-overlay-blocked-edge = { $edge } { $barrier }
debug-overlay-none = none

## Moves from the tile. $connection is the name of an edge, or debug-overlay-ladder.

debug-overlay-ladder = Ladder
debug-overlay-move = { $connection } to { $coord }: costs { $cost }
debug-overlay-move-one-way = { $connection } to { $coord }: costs { $cost }, one way
debug-overlay-move-blocked = { $connection } to { $coord }: { $cause }
