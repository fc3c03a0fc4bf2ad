## Brush symmetry options.

map-edit-symmetry-none = off
map-edit-symmetry-east-west = east to west
map-edit-symmetry-north-south = north to south
map-edit-symmetry-half-turn = by a half turn
map-edit-symmetry-four-way = four ways

## Resizing.

map-edit-border-north = north
map-edit-border-east = east
map-edit-border-south = south
map-edit-border-west = west
map-edit-resize-invalid-size = a map has from 1x1 to { $max }x{ $max } hexes, not { $columns }x{ $rows }
map-edit-resize-tile-rejected = a tile cannot be added at { $column },{ $row }
