# Names and descriptions of units, terrain and other content.
#
# The id of an entry's message has the entry's key (`name` in its RON file) in lowercase, with
# hyphens for spaces.

content-steps = { $count ->
    [one] { $count } step
   *[other] { $count } steps
}

# Both arguments have two digits, and $hour is from 00 to 23.
content-time-of-day = { $hour }:{ $minute }

## Objectives

content-objective-hold = Hold the gold ground
content-objective-short-hold = Hold
content-objective-rout = Rout the enemy
content-objective-short-rout = Rout
content-objective-escort = Escort the envoy
content-objective-short-escort = Escort
content-objective-escape = Escape
content-objective-short-escape = Escape
content-objective-survive = Survive till dawn
content-objective-short-survive = Survive
content-objective-slay = Slay the beast
content-objective-short-slay = Slay

## Unit types

content-unit-name-soldier = soldier
content-unit-description-soldier = Holds the line, and trades places to get where it is needed.
content-unit-name-spearman = spearman
content-unit-description-spearman = Strikes from the second rank, and two enemies at once.
content-unit-name-shield-bearer = shield-bearer
content-unit-description-shield-bearer = Lets the ledge do the killing.
content-unit-name-archer = archer
content-unit-description-archer = Owns whatever lies below it.
content-unit-name-crossbowman = crossbowman
content-unit-description-crossbowman = Slow and heavy, and no hedge stops its bolts.
content-unit-name-hook-thrower = hook-thrower
content-unit-description-hook-thrower = Drags defenders off their heights.
content-unit-name-climber = climber
content-unit-description-climber = Goes up cliffs, and comes down them on someone.
content-unit-name-rider = rider
content-unit-description-rider = Fast on level ground, and helpless at a step.
content-unit-name-sapper = sapper
content-unit-description-sapper = Clears crowds, woods and bridges.
content-unit-name-mason = mason
content-unit-description-mason = Makes ways for friends, and closes them to enemies.
content-unit-name-geomancer = geomancer
content-unit-description-geomancer = Hands out high ground, and takes it away.
content-unit-name-lantern-bearer = lantern-bearer
content-unit-description-lantern-bearer = Mends wounds, and turns night into day for both sides.
content-unit-name-harpy = harpy
content-unit-description-harpy = Flies over cliffs, water and enemies to get at the weak.
content-unit-name-naga = naga
content-unit-description-naga = Quick in the river, and pulls others in after it.
content-unit-name-ogre = ogre
content-unit-description-ogre = Three steps tall: it sees over trees, strides up cliffs and throws people.
content-unit-name-catapult = catapult
content-unit-description-catapult = Nobody may stand still within eight hexes of it.
content-unit-name-dragon = dragon
content-unit-description-dragon = Covers seven hexes, cannot be pushed, and has to fit wherever it goes.
content-unit-name-envoy = envoy
content-unit-description-envoy = Has to reach the exit alive.

## Abilities

content-ability-name-strike = Strike
content-ability-description-strike = Hit an enemy next to you. Harder from above, or with an ally behind them.
content-ability-name-swap = Swap
content-ability-description-swap = Trade places with a neighbour, friend or foe.
content-ability-name-thrust = Thrust
content-ability-description-thrust = Hit every enemy on two hexes in a straight line, and push each a hex. Friends are spared the blow.
content-ability-name-shove = Shove
content-ability-description-shove = Push an enemy one hex: off a ledge, into a wall or into deep water.
content-ability-name-shoot = Shoot
content-ability-description-shoot = Hit an enemy 2 to 4 hexes away, over other units. Farther and harder from above.
content-ability-name-bolt = Bolt
content-ability-description-bolt = Hit an enemy 2 to 5 hexes away, and push them a hex. Ignores cover, but units in between block it.
content-ability-name-hook = Hook
content-ability-description-hook = Drag an enemy 2 or 3 hexes away up to you, over whatever drop is between.
content-ability-name-gaff = Gaff
content-ability-description-gaff = Hit an enemy next to you.
content-ability-name-pounce = Pounce
content-ability-description-pounce = Hit an enemy next to you: 2 more after coming down 2 steps in this turn.
content-ability-name-charge = Charge
content-ability-description-charge = Hit an enemy next to you, and push them a hex: 2 more after riding 3 hexes in this turn.
content-ability-name-bomb = Bomb
content-ability-description-bomb = Lob a bomb that bursts 60 ticks later. It hurts and pushes everyone within a hex, and breaks trees, walls and decks.
content-ability-name-shovel = Shovel
content-ability-description-shovel = Hit an enemy next to you.
content-ability-name-hammer = Hammer
content-ability-description-hammer = Hit an enemy next to you and the deck under them, or break a tree, a wall or a fence.
content-ability-name-wall = Wall
content-ability-description-wall = Fill a hex next to you with a wall. Any blow breaks it.
content-ability-name-ladder = Ladder
content-ability-description-ladder = Set a ladder up or down a cliff next to you.
content-ability-name-bridge = Bridge
content-ability-description-bridge = Lay a deck over water or a drop next to you.
content-ability-name-stone = Stone
content-ability-description-stone = Hit an enemy up to 3 hexes away, at any height.
content-ability-name-raise = Raise
content-ability-description-raise = Raise a hex by 2 steps, with whoever is on it. It can be your own.
content-ability-name-sink = Sink
content-ability-description-sink = Sink a hex by 2 steps. Whoever is on it falls, and a ford becomes deep water.
content-ability-name-swing = Swing
content-ability-description-swing = Hit an enemy next to you.
content-ability-name-heal = Heal
content-ability-description-heal = Give 3 health back to a friend up to 2 hexes away, or to yourself.
content-ability-name-flare = Flare
content-ability-description-flare = Throw a torch up to 6 hexes. It lights 2 hexes around it for the rest of the battle.
content-ability-name-talons = Talons
content-ability-description-talons = Hit an enemy next to you. Height changes nothing.
content-ability-name-trident = Trident
content-ability-description-trident = Hit an enemy next to you.
content-ability-name-undertow = Undertow
content-ability-description-undertow = Pull an enemy 2 hexes away one hex toward you.
content-ability-name-club = Club
content-ability-description-club = Hit an enemy next to you, and push them a hex.
content-ability-name-throw = Throw
content-ability-description-throw = Throw a neighbour 2 hexes, over anything up to 3 steps high. A friend lands unhurt on higher ground.
content-ability-name-boulder = Boulder
content-ability-description-boulder = Lob a stone that lands 60 ticks later, for 4 in the middle and 1 around it. It pushes everyone that it hits, and breaks trees, walls and decks.
content-ability-name-bite = Bite
content-ability-description-bite = Hit an enemy next to you.
content-ability-name-breath = Breath
content-ability-description-breath = Draw breath. 130 ticks later, fire fills a cone 4 hexes long and burns the woods.

## Terrains

content-terrain-name-grass = grass
content-terrain-name-meadow = meadow
content-terrain-name-field = field
content-terrain-name-road = road
content-terrain-name-sand = sand
content-terrain-name-riverbed = riverbed
content-terrain-name-forest = forest
content-terrain-name-pinewood = pinewood
content-terrain-name-rock = rock
content-terrain-name-snow = snow
content-terrain-name-crag = crag
content-terrain-name-stone = stone
content-terrain-name-planks = planks
content-terrain-name-house = house
content-terrain-name-tower = tower
content-terrain-name-shallows = shallows
content-terrain-name-deep = deep
content-terrain-name-swamp = swamp
content-terrain-name-cliff = cliff
content-terrain-name-mountain = mountain
content-terrain-name-cave = cave
content-terrain-name-fungus = fungus
content-terrain-name-village = village
content-terrain-name-keep = keep
content-terrain-name-gate = gate
content-terrain-name-masonry = masonry
content-terrain-name-bedrock = bedrock
content-terrain-name-chasm = chasm
content-terrain-name-lava = lava
content-terrain-name-stumps = stumps
content-terrain-name-rubble = rubble
content-terrain-name-barricade = barricade
content-terrain-name-flowers = flowers
content-terrain-name-hills = hills
content-terrain-name-moss = moss
content-terrain-name-ferns = ferns
content-terrain-name-savanna = savanna
content-terrain-name-desert = desert
content-terrain-name-tundra = tundra
content-terrain-name-ice = ice
content-terrain-name-light-forest = light forest
content-terrain-name-autumn-grove = autumn grove
content-terrain-name-autumn-wood = autumn wood
content-terrain-name-snowy-wood = snowy wood
content-terrain-name-jungle = jungle
content-terrain-name-vines = vines
content-terrain-name-palms = palms
content-terrain-name-acacias = acacias
content-terrain-name-willows = willows
content-terrain-name-snowy-peak = snowy peak
content-terrain-name-redrock = redrock
content-terrain-name-red-crag = red crag
content-terrain-name-salt-flat = salt flat
content-terrain-name-basalt = basalt
content-terrain-name-geyser = geyser
content-terrain-name-snowy-house = snowy house
content-terrain-name-adobe = adobe
content-terrain-name-temple = temple
content-terrain-name-torch = torch
content-terrain-name-shrine = shrine
content-terrain-name-pillar = pillar
content-terrain-name-fort = fort
content-terrain-name-ruins = ruins
content-terrain-name-ziggurat = ziggurat
content-terrain-name-pass = pass
content-terrain-name-lair = lair
content-terrain-name-hoard = hoard

## Barriers

content-barrier-name-fence = fence
content-barrier-name-railing = railing
content-barrier-name-parapet = parapet
content-barrier-name-wall = wall
content-barrier-name-temple-wall = temple wall
content-barrier-name-vined-wall = vined wall
content-barrier-name-broken-wall = broken wall
content-barrier-name-door = door
