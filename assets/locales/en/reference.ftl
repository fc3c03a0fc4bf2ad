# The reference dialog. Its numbers come from the content of the open map.

reference-heading = Reference
reference-units-tab = Units
reference-terrain-tab = Terrain
reference-rules-tab = Rules
reference-close = Close

## The properties of a terrain

reference-terrain-cost = Entering it costs { $cost }.
reference-terrain-impassable = Nobody can stand on it.
reference-terrain-water =
    { $depth ->
        [one] It lies under { $depth } step of water.
       *[other] It lies under { $depth } steps of water.
    }
reference-terrain-cover = It gives cover: { $reduction } less from arrows.
reference-terrain-obstacle =
    { $height ->
        [one] What stands on it blocks sight and shots up to { $height } step.
       *[other] What stands on it blocks sight and shots up to { $height } steps.
    }
reference-terrain-breakable = It can be broken, which leaves { $terrain }.
# Follows reference-terrain-breakable.
reference-terrain-fragile = Any blow is enough for that.
reference-terrain-collapses = A deck of it can be broken.
reference-terrain-indoors = The sun never reaches it.
reference-terrain-glows = It glows in the dark.

## The rules. Each topic has a title, and one message for each paragraph.

reference-turns-title = Turns and time
reference-turns-order = Units act one at a time, in the order of the timeline. A turn is one move and one action, in either order.
reference-turns-wait = A unit then waits { $wait } ticks, { $after_moving } more if it moved and { $after_acting } more if it acted, all divided by its speed. Doing less brings it back sooner.
reference-turns-delayed-attacks = Bombs, boulders and a dragon's breath mark their tiles, wait on the timeline, and hit whoever is there when they land.

reference-movement-title = Moving
reference-movement-cost = A tile costs what its terrain does. Wading costs { $wading } more, a ladder { $ladder } more, and each step climbed after the first { $per_step } more.
reference-movement-passing = Friends can be passed. Fences and walls cannot.
reference-movement-engagement = Stepping next to an enemy who could strike you ends the move, and you cannot shoot from there. Leaving is free.

reference-height-title = Height
reference-height-steps = Heights are in steps, which the lines on every cliff count.
reference-height-bonus =
    { $steps ->
        [one] A blow or a shot does { $bonus } more for every step above its target, up to { $max_bonus }. Lobs, spells and flyers ignore height.
       *[other] A blow or a shot does { $bonus } more for every { $steps } steps above its target, up to { $max_bonus }. Lobs, spells and flyers ignore height.
    }
reference-height-uphill =
    { $steps ->
        [one] From { $steps } step or more below, it does { $penalty } less.
       *[other] From { $steps } steps or more below, it does { $penalty } less.
    }
reference-height-range =
    { $steps ->
        [one] A bow reaches 1 farther for every step above its target, up to { $max_extra_range }.
       *[other] A bow reaches 1 farther for every { $steps } steps above its target, up to { $max_extra_range }.
    }
reference-height-melee-reach =
    { $steps ->
        [one] An arm reaches { $steps } step up or down, and no farther.
       *[other] An arm reaches { $steps } steps up or down, and no farther.
    }

reference-damage-title = Damage
reference-damage-forecast = There are no dice. The forecast is what will happen, unless something unseen is in the way.
reference-damage-bonuses = Melee does { $flank_bonus } more with an ally on the target's far side. A unit in water takes { $wading_bonus } more.
reference-damage-cover = Arrows do { $reduction } less to a unit in woods, or right behind a fence or parapet. No hit does less than { $min_damage }.

reference-falls-title = Pushes and falls
reference-falls-damage = A forced fall does { $per_step } for every step after the first, up to { $max_damage }, and half of that into water. A drop that a unit chooses is free.
reference-falls-collision =
    { $steps ->
        [one] A push into a unit, a barrier or a rise of { $steps } step does { $collision } to each unit involved. Whoever is landed on takes { $landed_on }.
       *[other] A push into a unit, a barrier or a rise of { $steps } steps does { $collision } to each unit involved. Whoever is landed on takes { $landed_on }.
    }
reference-falls-delay = A fall of { $steps } or more also staggers: the unit's next turn comes { $ticks } ticks later.
reference-falls-push-limit = A push works from at most { $steps } below its target, unless it is a flyer's or a lob's.
reference-falls-pull-limit = A pull works from at most { $steps } below its target, with the same exceptions.
reference-falls-weight = No unit can push, pull or throw a heavier one. A lob ignores weight.
reference-falls-drowning = Deep water does { $damage }, and the unit scrambles to the nearest free tile.

reference-building-title = Building and breaking
reference-building-breaking = Bombs, boulders, breath and hammers break trees, houses, barriers and plank decks. Any blow breaks a door, a fence or a built wall.
reference-building-height-limit =
    { $steps ->
        [one] Raised or sunk ground stays within { $steps } step of its first height.
       *[other] Raised or sunk ground stays within { $steps } steps of its first height.
    }
reference-building-protected-tiles = The gold ground and the exit cannot be built on, broken or reshaped.

reference-sight-title = Sight and fog
reference-sight-range = Units see { $day } hexes by day, { $twilight } in twilight and { $night } at night, and 1 farther for every { $steps } steps above, up to { $max_extra_range }.
reference-sight-sun = The sun rises at { $sunrise } and sets at { $sunset }. A flame makes day around it, for every side.
reference-sight-fog = Under fog, grey land is out of sight. A unit that acts or is hurt is seen by all until its next turn.

reference-victory-title = Winning
reference-victory-scoring = At tick { $first_tick } and every { $interval } after, the side with the most units on the gold ground scores a point. Where the task is to hold it, { $points } points win.
reference-victory-rout = A side that losses bring down to { $threshold } flees, unless it has the envoy or the dragon.
reference-victory-objective = The top left corner says what else wins this battle, and the top right when time runs out.
