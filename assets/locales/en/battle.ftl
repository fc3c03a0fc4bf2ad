## Rejected commands. A message has no final period.

battle-error-battle-over = The battle is over
battle-error-no-such-tile = There is no such tile
battle-error-nothing-to-undo = Nothing to undo in this turn
battle-error-enemy-revealed = No undo: that brought an enemy into view
battle-error-nothing-to-rewind = There is no earlier turn of yours to go back to
battle-error-no-rewind-left = You have used this battle's rewind
battle-error-still-deploying = The battle has not begun yet
battle-error-already-deployed = The battle has already begun
battle-error-outside-deployment-zone = Units start on the blue tiles
battle-error-already-moved = You have already moved in this turn
battle-error-already-acted = You have already acted in this turn
battle-error-already-there = This unit is already here
battle-error-occupied = Someone is standing here
battle-error-blocked-by-enemy = An enemy is in the way: stepping next to a fighter ends a move
battle-error-no-such-ability = This unit has no such ability
battle-error-no-target = There is nobody else here
battle-error-not-an-enemy = This is for enemies only
battle-error-not-adjacent = Too far: stand next to them first
battle-error-walled-off = A wall or a floor is in between
battle-error-no-line-of-sight = No clear line: ground, trees or a wall are in the way
battle-error-engaged = An enemy fighter is next to you. Step away to shoot
battle-error-cannot-swap = One of the two cannot stand in the other's place
battle-error-no-supplies = None left
battle-error-delayed-attack-pending = The last one has not landed yet
battle-error-not-an-ally = This is for your own units only
battle-error-not-in-line = A thrust needs a straight, open line of hexes
battle-error-line-blocked-by-unit = It flies straight, and someone is in the way
battle-error-blocked-by-ceiling = A lob needs open sky at both ends
battle-error-at-full-health = This unit is unhurt
battle-error-too-large-to-move = Too large to be moved
battle-error-too-heavy = Too heavy for this unit to move
battle-error-too-high =
    { $limit ->
        [one] Cannot be moved from more than { $limit } step below
       *[other] Cannot be moved from more than { $limit } steps below
    }
battle-error-protected-tile = The objective's ground cannot be built on or reshaped
battle-error-not-open-ground = This needs open ground, with no floor or ladder
battle-error-height-limit-reached = The ground will go no farther
battle-error-nothing-to-break = There is nothing here to break
battle-error-nothing-to-bridge = A bridge goes over water or a drop
battle-error-no-room-to-build = A floor, a ladder or what stands here is in the way
# $cause is a whole sentence.
battle-error-path-blocked = { $cause }. The way round costs { $cost }
battle-error-too-far = Too far: it costs { $cost }, and you can move { $movement }
battle-error-no-path = Too far, with no way there nearby
battle-error-out-of-melee-reach =
    { $difference ->
        [one] { $difference } step apart in height; an arm reaches { $limit }
       *[other] { $difference } steps apart in height; an arm reaches { $limit }
    }
battle-error-out-of-exact-range = At a distance of { $distance }; it has to be { $range }
battle-error-out-of-range = At a distance of { $distance }; from here the range is { $min } to { $max }
battle-error-invalid-ladder-height = A ladder joins tiles { $min } to { $max } steps apart

## Battles that cannot start.

battle-setup-too-few-sides = a battle needs starts for at least two sides
battle-setup-too-few-starts = this map has no room for { $count } sides to start apart
battle-setup-no-room = this map has room for only { $deployed } of the { $total } units of side { $side }
battle-setup-invalid-unit = unit { $number } of side { $side } has stats outside the allowed limits

## Unit names. $kind is the unit type, and $label is a proper name.

battle-unit-labeled = { $kind } { $label }
battle-unit-veteran = veteran { $name }
battle-unit-wounded = { $name } (wounded)
