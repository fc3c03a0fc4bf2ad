# Skirmish settings, movement errors and tutorial prompts.

## Skirmish settings

skirmish-seat-human = Person
skirmish-ai-level-random = Random
skirmish-ai-level-camper = Camper
skirmish-ai-level-easy = Easy
skirmish-ai-level-normal = Normal
skirmish-ai-level-hard = Hard
skirmish-start-mode-automatic = Automatic starts
skirmish-start-mode-map-defined = The map's own starts

## Why a unit cannot stand on a tile or move to it. These have no final period, because other
## messages quote them. All numbers are heights in steps.

skirmish-move-impassable = Nobody can stand on a { $terrain }
skirmish-move-too-steep = Steeper than 50°
skirmish-move-too-deep =
    { $depth ->
        [one] Water { $depth } step deep; this unit wades { $limit }
       *[other] Water { $depth } steps deep; this unit wades { $limit }
    }
skirmish-move-no-headroom = A floor is in the way
skirmish-move-too-low =
    { $headroom ->
        [one] Only { $headroom } step of headroom; this unit needs { $height }
       *[other] Only { $headroom } steps of headroom; this unit needs { $height }
    }
skirmish-move-too-narrow = This unit is too large to fit
skirmish-move-barrier = A { $barrier } is in the way
skirmish-move-too-high =
    { $rise ->
        [one] A cliff { $rise } step high; this unit climbs { $limit }
       *[other] A cliff { $rise } steps high; this unit climbs { $limit }
    }
skirmish-move-too-far-down =
    { $drop ->
        [one] A drop of { $drop } step; this unit drops { $limit }
       *[other] A drop of { $drop } steps; this unit drops { $limit }
    }

## The tutorial. The scripts in assets/tutorial/ refer to the prompts by key.

tutorial-lesson-title = Lesson { $number } of { $count }

tutorial-hill-take-hilltop = Your units are blue, and act one at a time. This soldier can walk to any blue tile. Take the hilltop: choose the tile under the white arrow.
tutorial-hill-end-turn = A turn is one move and one action. There is nobody to hit yet, so end the turn.
tutorial-hill-move-archer = Attacking uphill does 1 less, so that slash barely hurt. Now it is your archer's turn. Bring it up the hill, behind the soldier.
tutorial-hill-shoot = Point at the bandit to see exactly what will happen: every step above the target adds 1, up to 3. Then shoot.
tutorial-hill-strike = The soldier stands above the bandit too. Finish it off.
tutorial-hill-hold-zone = You could still move, but the gold ground scores for whoever has more units on it. Stay, and end the turn.
tutorial-hill-closing = The rest is up to you. Defeat one more bandit, and the last will flee. An archer with an enemy beside it has to step away before it can shoot.

tutorial-ledge-flank = That bandit stands on a ledge. A shove goes straight away from you, so step beside it, with the drop on its far side.
tutorial-ledge-shove = A shove does only 1, but the fall does the rest. Point at the bandit to see where it will land, and push.
tutorial-ledge-dodge = A boulder will hit the tiles with orange rings. The timeline at the top shows when: before your sapper's next turn. Get out from under it.
tutorial-ledge-bomb = Your bomb takes time too. But the catapult is slow, and the timeline shows that it will not move first. Throw.
tutorial-ledge-closing = Two are left, and one more defeat routs them. Let them climb, and look for a ledge or a wall to shove them into. A shove fails from two steps below.

tutorial-ford-flare = At night you see only 4 hexes, or what is lit. Grey land is out of sight, and can hide enemies. Choose Flare, and throw it across the river.
tutorial-ford-end-turn = There they are. Light shows you to them as well. Let them come: end the turn.
tutorial-ford-move-mason = One is on the bridge. Bring your mason to its foot.
tutorial-ford-hammer = The mason's hammer breaks the deck under whoever it hits, and the dark water is deep. Strike.
tutorial-ford-shoot = Pale water is a ford. It is slow to cross, and whoever wades takes 1 more from every hit. Shoot.
tutorial-ford-closing = The ford is the only way over now. Hold it, and defeat two more.
