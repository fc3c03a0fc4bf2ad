## Tools.

editor-tool-raise = Raise
editor-tool-lower = Lower
editor-tool-flatten = Flatten
editor-tool-smooth = Smooth
editor-tool-ramp = Ramp
editor-tool-terrain = Terrain
editor-tool-fill = Fill
editor-tool-water = Water
editor-tool-erase = Erase
editor-tool-barrier = Walls
editor-tool-floor = Bridge
editor-tool-ladder = Ladder
editor-tool-stamp = Stamp
editor-tool-start = Units
editor-tool-objective = Objective
editor-tool-eyedropper = Pick
editor-tool-ruler = Ruler
editor-tool-pan = Pan

editor-hint-raise = Click or drag to raise the land. A soldier climbs 2 steps; 3 make a cliff.
editor-hint-lower = Click or drag to lower the land.
editor-hint-flatten = Drag from a hex to spread its height.
editor-hint-smooth = Drag to even out steps.
editor-hint-ramp = Drag from low ground to high ground, to lay an even slope between them.
editor-hint-terrain = Click or drag to paint. Over a hole, it lays new ground.
editor-hint-fill = Click to repaint everything of one terrain that connects.
editor-hint-water = Drag to dig a moat or a river. It lies a step under the land where you begin.
editor-hint-erase = Drag to clear water, floors, walls, ladders, units and gold. To clear trees, paint grass.
editor-hint-barrier = Drag along the edges of hexes, or click one edge.
editor-hint-floor = Drag from a bank across water or a gap. Higher up, it makes a storey.
editor-hint-ladder = Drag from a tile to the one above or beside it.
editor-hint-stamp = Click to set a whole structure down.
editor-hint-start = Click where a unit starts; click again to take it away. One start is enough for a squad.
editor-hint-objective = Paint the ground to fight for, or begin on it to remove it. Without any, a battle picks some.
editor-hint-eyedropper = Click to take up the terrain, water, floor or wall under the pointer.
editor-hint-ruler = Click one tile and then another. The way between them stays, and follows your edits.
editor-hint-pan = Drag to pan. With any tool, the middle button pans and the right one orbits.

## Tool options.

# What a screen reader says for a button in a group, such as "Size 3".
editor-option-accessible-name = { $group } { $option }
editor-option-size = Size
editor-option-strength = Steps
editor-option-depth = Depth
editor-option-depth-ford = Ford
editor-option-depth-deep = Deep
editor-option-erase-objects = What is on it
editor-option-erase-ground = The ground too
editor-option-remove = Remove
editor-option-floor-level = Level
editor-option-floor-raised = { $steps } steps up
editor-option-floor-terrain = Of
editor-option-rotation = Turn: { $degrees }°
editor-option-side = Side
editor-option-capture-zone = Gold ground
editor-option-exit = Exit
editor-option-symmetry = Mirror: { $symmetry }
editor-option-symmetry-tooltip = Repeats each stroke on the other side, for a fair map
editor-option-any-unit = Any
editor-option-any-unit-tooltip = Whoever is next in the squad

editor-terrain-cost = Costs { $cost }
editor-terrain-cost-with-cover = Costs { $cost }, and gives cover
editor-terrain-impassable = Impassable
editor-terrain-impassable-with-cover = Impassable, and gives cover

## The ruler. $sight is "clear" or "blocked".

editor-ruler-idle = For the { $unit }, who moves { $movement } in a turn.
editor-ruler-route =
    { $sight ->
        [clear] The { $unit } pays { $cost } to get there. Hexes: { $hexes }. Steps up: { $steps }. It is in sight.
       *[blocked] The { $unit } pays { $cost } to get there. Hexes: { $hexes }. Steps up: { $steps }. It is out of sight.
    }
editor-ruler-no-route =
    { $sight ->
        [clear] The { $unit } has no way there. Hexes: { $hexes }. Steps up: { $steps }. It is in sight.
       *[blocked] The { $unit } has no way there. Hexes: { $hexes }. Steps up: { $steps }. It is out of sight.
    }

## The panels at the top.

editor-file-saved = { $size } · { $name }
editor-file-changed = { $size } · { $name }, changed
editor-file-new = { $size } · Not saved yet
editor-save = Save
editor-save-tooltip = Save the map
editor-open-map-details = Map…
editor-open-new-map = New…
editor-open-map-list = Open…
editor-warnings-heading = What looks wrong
editor-no-warnings = Nothing looks wrong.

## Test battles.

editor-test-play = Test-play
editor-test-play-tooltip = Fight on it, and come back
editor-test-play-failed = Not yet: { $cause }
editor-test-play-return = Back to the editor

## The map details dialog.

editor-details-heading = This map
editor-details-name = Name
editor-details-objective = Objective
editor-details-start-time = Hour
editor-details-fog = Hide units
editor-details-fog-automatic = at night and indoors
editor-details-fog-always = always
editor-details-fog-never = never
editor-details-fixed-size = A map on a 3D model keeps its size.
editor-details-size = { $size } hexes
editor-details-trim = Trim { $border }
editor-details-extend = Extend { $border }
editor-details-save-copy = Save a copy
editor-details-save-copy-tooltip = Among your maps, named after the map
editor-details-done = Done

## The new map dialog.

editor-new-heading = A new map
editor-new-blank = Blank, { $size }
editor-new-biome = Biome
editor-new-landform = Landform
editor-new-any = any
editor-new-generate = Generate one
editor-cancel = Cancel

## Saving.

editor-saved = Saved as { $path }
editor-save-failed = The map was not saved
editor-save-failed-details =
    { $cause }

    Your changes are still here. Map, and then Save a copy, puts them among your maps.
editor-file-locked = You are editing a copy
editor-file-locked-details = Saving puts a copy of this map among your maps, because { $cause }.

editor-unsaved-heading = Save the map first?
editor-unsaved-reload = Its files have changed on disk, and are ready to be loaded again.
editor-unsaved-details = { $name } has changes that are not saved.
editor-unsaved-save = Save it
editor-unsaved-discard = Throw the changes away
editor-unsaved-cancel = Keep editing

editor-conflict-heading = Another program has changed the file
editor-conflict-keep-both = Keep both
editor-conflict-keep-both-tooltip = Yours goes among your maps
editor-conflict-overwrite = Save over its changes

## Recovery after a crash.

editor-recovery-offer = { $name } was left unsaved last time.
editor-recovery-offer-unnamed = A map was left unsaved last time.
editor-recovery-recover = Recover it
editor-recovery-delete = Delete it
editor-recovery-locked = The map is left alone: { $cause }
editor-recovery-delete-failed = { $path } cannot be deleted: { $cause }
editor-recovery-write-failed = No copy is kept against a crash: { $cause }
