## Values of the generators' parameters

worldgen-biome-any = any
worldgen-biome-plains = plains
worldgen-biome-forest = forest
worldgen-biome-taiga = taiga
worldgen-biome-tundra = tundra
worldgen-biome-mountains = mountains
worldgen-biome-swamp = swamp
worldgen-biome-savanna = savanna
worldgen-biome-desert = desert
worldgen-biome-jungle = jungle

worldgen-landform-any = any
worldgen-landform-peak = peak
worldgen-landform-valley = valley
worldgen-landform-slope = slope
worldgen-landform-crossing = crossing
worldgen-landform-coast = coast
worldgen-landform-canyon = canyon
worldgen-landform-mesa = mesa
worldgen-landform-terraces = terraces
worldgen-landform-switchbacks = switchbacks
worldgen-landform-crater = crater
worldgen-landform-sea-stacks = sea stacks
worldgen-landform-dam = dam
worldgen-landform-cliff-town = cliff town
worldgen-landform-twin-peaks = twin peaks

worldgen-structure-fort = fort
worldgen-structure-village = village
worldgen-structure-ruins = ruins
worldgen-structure-ziggurat = ziggurat

worldgen-layout-continents = continents
worldgen-layout-pangaea = pangaea
worldgen-layout-islands = islands

worldgen-climate-ice-age = ice age
worldgen-climate-temperate = temperate
worldgen-climate-tropical = tropical

## The title of the selected hex of a world

worldgen-battlefield = { $biome }, { $landform }
worldgen-battlefield-with-structure = { $structure }, { $biome }, { $landform }

## Errors. $size is columns and rows, such as "24x18".

worldgen-too-small-for-battlefield = a battlefield needs at least { $size } hexes
worldgen-too-small-for-landform = this landform needs at least { $size } hexes
worldgen-too-small-for-structure = a structure needs at least { $size } hexes
worldgen-too-small-for-world = a world needs at least { $size } hexes
worldgen-no-fair-layout = seed { $seed } gives no fair battlefield of this size; try another
