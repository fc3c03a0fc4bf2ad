## Generator parameters

world-generate = Make a new world
world-randomize-seed = Another world
world-size = Size
world-layout = Layout
world-climate = Climate
world-season = Season
world-land = Land
world-mountains = Mountains
world-forests = Forests
world-rivers = Rivers
world-percent = { $percent }%
world-slider = { $label } slider
world-back = Back
world-open = Open…
world-save = Save

## The selected hex

world-no-selection = Click a hex to fight there
world-no-battlefield = There is no ground to fight on here
world-camera-hint = Drag to pan, and scroll to come closer
world-tile-description = { $tile }; { $temperature }, { $rainfall } of rain
world-fight = Fight here

## Party selection

world-expedition-heading = Expedition
world-expedition-hint = Choose a world on the left, and a company to lead across it.
world-randomize-expedition-seed = Other names, sites and history
world-start-expedition = Set out
