## Rejected commands

expedition-error-over = The expedition is over.
expedition-error-in-battle = Not during a battle.
expedition-error-no-battle = There is no battle to leave in that way.
expedition-error-retreat-forbidden = There is no way back from the lair.
expedition-error-unexplored = Nobody has seen that land yet.
expedition-error-invalid-destination = The company cannot camp there.
expedition-error-no-route = There is no way there.
expedition-error-already-at-destination = The company is here already.
expedition-error-no-site = There is nothing to fight for here.
expedition-error-nobody-wounded = Nobody is wounded.
expedition-error-dragon-awake = The dragon is awake: the villages burn, and give neither shelter nor recruits.
expedition-error-party-full = The company is full, with { $count } soldiers.
expedition-error-unknown-soldier-or-relic = There is no such soldier or relic.
expedition-error-insufficient-experience = It takes more experience.
expedition-error-last-squad-member = Somebody has to fight.
expedition-error-battle-setup = The battle cannot be set up: { $cause }

## Starting an expedition

expedition-error-too-little-land = This world has too little land for an expedition
expedition-error-invalid-party = A company sets out with 1 to { $count } soldiers, each with a name of their own
expedition-difficulty-easy = Easy
expedition-difficulty-normal = Normal
expedition-difficulty-hard = Hard
expedition-difficulty-description = The { $level } computer leads the enemy. The dragon wakes after { $duration }.
expedition-survivors-name = { $leader }'s company
expedition-survivors-description = The living of { $party }, from { $summary }. They start afresh.

## Time

expedition-days =
    { $days ->
        [one] { $days } day
       *[other] { $days } days
    }
expedition-hours = { $hours } h
expedition-days-and-hours =
    { $days ->
        [one] { $days } day { $hours } h
       *[other] { $days } days { $hours } h
    }
expedition-date = { $day } { $month } { $year }

## Sites and rewards

expedition-site-kind-village = village
expedition-site-kind-fort = fort
expedition-site-kind-pass = pass
expedition-site-kind-ruins = ruins
expedition-site-kind-ziggurat = ziggurat
expedition-site-kind-lair = lair
expedition-site-title-village = { $name } village
expedition-site-title-fort = Fort { $name }
expedition-site-title-pass = { $name } pass
expedition-site-title-ruins = Ruins of { $name }
expedition-site-title-ziggurat = Ziggurat of { $name }
expedition-site-title-lair = The lair of { $name }
expedition-holder-faction = the { $name }
expedition-holder-dragon = the dragon
expedition-holder-beasts = beasts
expedition-relic-name = { $relic } of { $god }
expedition-reward-recruit = A seasoned recruit
expedition-reward-healing = All wounds are healed
expedition-reward-experience = { $amount } more experience for everyone
expedition-reward-guides = Guides: every later march is { $percent }% faster
expedition-reward-relic = { $name }. { $description }
expedition-attack-perk = { $name }: { $description }

## The chronicle

expedition-list-middle = { $items }, { $item }
expedition-list-end = { $items } and { $item }
expedition-battle-heading = Day { $day }: { $site }
expedition-battle-victory = Victory over { $holder }.
expedition-battle-defeat = Defeat by { $holder }.
expedition-battle-retreat = Retreat from { $holder }.
# $count is the number of $names, for languages whose verbs agree with it.
expedition-battle-wounded = { $names } fell wounded.
expedition-battle-killed = { $names } died.
expedition-battle-recruited = { $name } joined the company.
expedition-ending-victory-heading = The dragon is beaten
expedition-ending-victory = On day { $day }, { $party } took the highest peak, and the land is safe.
expedition-ending-lair-defeat-heading = The dragon prevails
expedition-ending-lair-defeat = On day { $day }, { $party } broke on the highest peak, and the land burns.
expedition-ending-party-dead-heading = Nobody came back
expedition-ending-party-dead = On day { $day }, { $party } lost their last soldier, far from the peak.
expedition-faction-heading = The { $name }
expedition-faction-fall = They fell { $years } years ago.
expedition-faction-past-culture = They worshipped { $god }, god of { $domain }, and built their ziggurats { $style }.
expedition-faction-culture = They worship { $god }, god of { $domain }, build their ziggurats { $style }, and fight { $army }.
expedition-faction-calendar = Their months are { $months }; today is { $date }.
expedition-war-heading = { $years } years ago
expedition-war = The { $victor } made war on the { $loser }, { $cause }.
expedition-war-captured-sites = They took { $sites }.
expedition-war-elimination = It was the end of the { $loser }, whose ziggurats were left to the beasts.

## Summaries in the list of saves

expedition-save-summary-battle = { $map } · { $objective } · { $time }
expedition-save-summary = { $status } · { $difficulty } · { $world }
expedition-save-status-in-progress = day { $day }, battle { $battle }
expedition-save-status-victory = the dragon is beaten
expedition-save-status-lair-defeat = the dragon prevails
expedition-save-status-party-dead = nobody came back

## Skills and relics, referenced by assets/expedition/perks.ron

expedition-perk-lunge = Lunge
expedition-perk-lunge-description = Strikes run through two hexes in a line.
expedition-perk-shoulder = Shoulder
expedition-perk-shoulder-description = Strikes also push by a hex.
expedition-perk-scaler = Scaler
expedition-perk-scaler-description = Climbs 4 steps, and strikes for 2 more after coming down 2.
expedition-perk-field-dressing = Field dressing
expedition-perk-field-dressing-description = Twice a battle, heals a neighbour or themself by 5.
expedition-perk-onslaught = Onslaught
expedition-perk-onslaught-description = Strikes for 2 more, but has 3 less health.
expedition-perk-vanguard = Vanguard
expedition-perk-vanguard-description = Moves a hex farther, and acts a quarter more often.
expedition-perk-longbow = Longbow
expedition-perk-longbow-description = Shoots 2 hexes farther.
expedition-perk-kick = Kick
expedition-perk-kick-description = Can kick a neighbour away, which a bow cannot hit.
expedition-perk-mountaineer = Mountaineer
expedition-perk-mountaineer-description = Climbs 5 steps, to where no sword follows, and moves a hex farther.
expedition-perk-heavy-arrows = Heavy arrows
expedition-perk-heavy-arrows-description = Shots also push by a hex.
expedition-perk-arrow-storm = Arrow storm
expedition-perk-arrow-storm-description = Can rain arrows on seven hexes, out of sight too.
expedition-perk-quick-draw = Quick draw
expedition-perk-quick-draw-description = Acts 40% more often.
expedition-perk-ram = Ram
expedition-perk-ram-description = Shoves by two hexes.
expedition-perk-spiked-boss = Spiked boss
expedition-perk-spiked-boss-description = Shoves hurt by 1 more, ledge or no ledge.
expedition-perk-bulwark = Bulwark
expedition-perk-bulwark-description = Has 4 more health, and builds two walls a battle.
expedition-perk-bull-rush = Bull rush
expedition-perk-bull-rush-description = Moves a hex farther, and shoves for 2 more after running 3.
expedition-perk-heave = Heave
expedition-perk-heave-description = Can throw a friend or an enemy two hexes.
expedition-perk-shock-wave = Shock wave
expedition-perk-shock-wave-description = A shove also hits and scatters the enemies around its target.
expedition-perk-long-line = Long line
expedition-perk-long-line-description = Hooks from up to 5 hexes.
expedition-perk-barbs = Barbs
expedition-perk-barbs-description = The hook hurts by 1 more. Has 2 more health, to stand what it drags in.
expedition-perk-grapnel = Grapnel
expedition-perk-grapnel-description = Climbs 6 steps, and has 3 more health.
expedition-perk-lifeline = Lifeline
expedition-perk-lifeline-description = Can haul a friend out of trouble, and patch them up.
expedition-perk-net = Net
expedition-perk-net-description = The hook also catches the enemies around its target.
expedition-perk-harpoon = Harpoon
expedition-perk-harpoon-description = The hook hurts by 2 more.
expedition-perk-short-fuse = Short fuse
expedition-perk-short-fuse-description = Bombs burst after 30 ticks, before most can step away.
expedition-perk-satchel = Satchel
expedition-perk-satchel-description = Carries 4 more bombs, and has 2 more health.
expedition-perk-sling = Sling
expedition-perk-sling-description = Lobs bombs 3 hexes farther.
expedition-perk-undermine = Undermine
expedition-perk-undermine-description = Can dig the ground from under an enemy. Has 3 more health.
expedition-perk-powder-keg = Powder keg
expedition-perk-powder-keg-description = Bombs cover 19 hexes, and hurt by 1 more in the middle.
expedition-perk-shaped-charge = Shaped charge
expedition-perk-shaped-charge-description = Bombs hurt by 3 more.
expedition-perk-boulder = Boulder
expedition-perk-boulder-description = Stones also push by a hex.
expedition-perk-far-stone = Far stone
expedition-perk-far-stone-description = Throws stones 2 hexes farther.
expedition-perk-quake = Quake
expedition-perk-quake-description = Sinks seven hexes at once.
expedition-perk-wellspring = Wellspring
expedition-perk-wellspring-description = Whoever is on ground that it raises is healed by 4.
expedition-perk-levitation = Levitation
expedition-perk-levitation-description = Flies, and moves a hex farther.
expedition-perk-shards = Shards
expedition-perk-shards-description = Stones also hit the enemies around their target.
expedition-perk-feather-cloak = Feather cloak
expedition-perk-feather-cloak-description = Its bearer flies.
expedition-perk-gale-horn = Gale horn
expedition-perk-gale-horn-description = Blows an enemy two hexes away, from a distance.
expedition-perk-swift-sandals = Swift sandals
expedition-perk-swift-sandals-description = Its bearer moves 2 hexes farther.
expedition-perk-stone-heart = Stone heart
expedition-perk-stone-heart-description = Its bearer has 8 more health.
expedition-perk-seal = Seal
expedition-perk-seal-description = Raises the ground under its bearer or a neighbour. Gives 3 health.
expedition-perk-hammer = Hammer
expedition-perk-hammer-description = Its bearer's attack hurts by 1 more, and breaks trees, walls and decks.
expedition-perk-pearl = Pearl
expedition-perk-pearl-description = Its bearer swims, 7 hexes at a time, and has 4 more health.
expedition-perk-tide-bell = Tide bell
expedition-perk-tide-bell-description = Draws an enemy in from afar.
expedition-perk-cup = Cup
expedition-perk-cup-description = Heals a friend by 6, twice a battle.
expedition-perk-ember = Ember
expedition-perk-ember-description = Its bearer's attack hurts by 1 more. It lights 3 hexes.
expedition-perk-comet-shard = Comet shard
expedition-perk-comet-shard-description = Calls a comet down, twice a battle.
expedition-perk-sun-disc = Sun disc
expedition-perk-sun-disc-description = Its bearer acts a quarter more often. It lights 4 hexes.
expedition-perk-drum = Drum
expedition-perk-drum-description = Heartens every friend close by, twice a battle.
expedition-perk-boar-tusk = Boar tusk
expedition-perk-boar-tusk-description = Its bearer moves a hex farther, and attacks for 2 more after running 3.
expedition-perk-girdle = Girdle
expedition-perk-girdle-description = Its bearer throws people as an ogre does, and has 3 more health.
expedition-perk-goat-horn = Goat horn
expedition-perk-goat-horn-description = Its bearer climbs 4 steps more, and attacks for 2 more after coming down 2.
expedition-perk-mask = Mask
expedition-perk-mask-description = Its bearer trades places with anyone in sight, up to 5 hexes away.
expedition-perk-hawk-eye = Hawk eye
expedition-perk-hawk-eye-description = Its bearer's attack reaches a hex farther, and comes 10% more often.

## Domains, as in "god of the sky"

expedition-domain-sky = the sky
expedition-domain-mountains = the mountains
expedition-domain-waters = the waters
expedition-domain-fire = fire
expedition-domain-war = war
expedition-domain-hunt = the hunt

## Party presets, referenced by assets/expedition/lore.ron

expedition-party-ridge-wardens = A little of everything.
expedition-party-long-drop = They push and pull, and let the cliffs do the rest.
expedition-party-grey-fletchers = They raise a hill, and shoot from it.
expedition-party-powder-guild = They leave no bridge standing.

## Armies, as in "they fight in close ranks"

expedition-army-infantry = in close ranks
expedition-army-cavalry = on horseback and with the bow
expedition-army-climbers = with ropes, from the crags
expedition-army-engineers = with engines and powder
expedition-army-geomancers = with stone-singers and ogres

## Building styles, as in "they build their ziggurats as unlit tombs"

expedition-building-style-terraces = with open terraces
expedition-building-style-tombs = as unlit tombs
expedition-building-style-gardens = as hanging gardens
expedition-building-style-red-stone = of red stone, with thin walls
expedition-building-style-citadels = of grey stone, as citadels

## Causes of wars, as in "made war on the Urash, over a salt road"

expedition-war-cause-salt-road = over a salt road
expedition-war-cause-idol = over a stolen idol
expedition-war-cause-wedding = after a wedding that went wrong
expedition-war-cause-hunger = in a year of hunger
expedition-war-cause-calendar = over the reckoning of the months
expedition-war-cause-spring = over a spring in the hills
expedition-war-cause-dragon = to win the dragon's favour

## Abilities that only skills and relics grant

content-ability-name-bandage = Bandage
content-ability-description-bandage = Give 5 health back to a friend next to you, or to yourself.
content-ability-name-kick = Kick
content-ability-description-kick = Hit an enemy next to you, and push them a hex.
content-ability-name-volley = Volley
content-ability-description-volley = Arrows come down 40 ticks later, for 4 on everyone within a hex.
content-ability-name-lifeline = Lifeline
content-ability-description-lifeline = Pull a friend 2 to 4 hexes away to you, and give them 2 health back.
content-ability-name-undermine = Undermine
content-ability-description-undermine = Sink a hex up to 2 away by 2 steps. Whoever is on it falls.
content-ability-name-gust = Gust
content-ability-description-gust = Push an enemy up to 3 hexes away by two hexes.
content-ability-name-uplift = Uplift
content-ability-description-uplift = Raise your hex, or one next to it, by 2 steps.
content-ability-name-toll = Toll
content-ability-description-toll = Pull an enemy 2 to 5 hexes away two hexes toward you.
content-ability-name-draught = Draught
content-ability-description-draught = Give 6 health back to a friend up to 2 hexes away, or to yourself.
content-ability-name-comet = Comet
content-ability-description-comet = A comet lands 50 ticks later, for 7 in the middle and 4 around it.
content-ability-name-drum = Drum
content-ability-description-drum = Give 3 health back to every friend within 2 hexes.
content-ability-name-hurl = Hurl
content-ability-description-hurl = Throw a neighbour 3 hexes. A friend lands unhurt on higher ground.
content-ability-name-trick = Trick
content-ability-description-trick = Trade places with a friend or foe up to 5 hexes away.
