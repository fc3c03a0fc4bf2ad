# The skirmish setup screen.

setup-heading = Skirmish
setup-back = Back
setup-start = To battle
setup-empty-squad = Every side needs a unit

## The map

setup-map-title = { $name }, { $size }
setup-maps = Maps…
setup-generate = Another battlefield
setup-generate-tooltip = Generate another battlefield
setup-biome = Biome
setup-landform = Land
setup-season = Season
setup-structure = Built
setup-option-any = any
setup-no-structure = nothing

## The objective

setup-objective = Objective
setup-objective-hold = Whoever has more units on the gold ground scores, again and again.
setup-objective-rout = Fight it out. The gold ground decides only if time runs out.
setup-objective-escort = Blue brings an envoy through Red's lines to the green exit.
setup-objective-escape = Half of Blue's units have to get past Red to the green exit.
setup-objective-survive = Blue holds the gold ground against greater numbers, by night.
setup-objective-slay = Blue kills Red's dragon, or else holds the gold ground for long enough.

## The start time, the fog and the starts

setup-time-day = { $time }, day
setup-time-twilight = { $time }, twilight
setup-time-night = { $time }, night
setup-time-before-dawn = Before dawn
setup-fog = Hide units out of sight
setup-fog-automatic = In the dark
setup-fog-always = Always
setup-fog-never = Never
setup-deployment = Place units before the battle
setup-map-starts = Use the map's own starts
setup-map-starts-tooltip = They are far apart, or do not connect

## The sides and their squads

setup-add-side = Add a side
setup-remove-side = Remove this side
setup-squad-price = { $price } of { $budget } points
setup-squad-max-size =
    { $count ->
        [one] Up to { $count } unit
       *[other] Up to { $count } units
    }
setup-random-squad = A random squad
setup-recruit = Recruit
setup-clear-squad = Clear
setup-shop-heading = Recruit for { $team }

## Unit cards. $hint is one of the first four messages.

setup-card-key-unit = It joins for free
setup-card-dismiss = Choose it to dismiss it
setup-card-recruit = Choose it to recruit it
setup-card-over-limit = Dismiss a unit to make room for it
setup-card-accessible-name = { $unit }. { $hint }
