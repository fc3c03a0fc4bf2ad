expedition-ui-close = Close

## Date panel

expedition-ui-clock = Day { $day }, { $time }
expedition-ui-calendar-tooltip = In the calendar of the { $faction }, who live nearest
expedition-ui-season = { $season }; { $next } from day { $day }
expedition-ui-winter-hint = Snow is slow. Cold fords freeze.
expedition-ui-spring-hint = The fords are in flood.
expedition-ui-dragon-wakes = The dragon wakes on day { $day }
expedition-ui-dragon-awake = The dragon is awake
expedition-ui-dragon-tooltip = Once it wakes it is far stronger, and the company can neither rest nor recruit.
expedition-ui-lair-countdown =
    { $count ->
        [0] The way into its lair is open.
        [one] Its lair opens after { $count } more battle.
       *[other] Its lair opens after { $count } more battles.
    }
expedition-ui-open-party = Company
expedition-ui-open-chronicle = Chronicle
expedition-ui-open-reference = Reference
expedition-ui-open-menu = Menu

## Sites

expedition-ui-offers-heading = Where next?
expedition-ui-other-offers-heading = Or turn aside
expedition-ui-off-screen-site = { $site }, this way
expedition-ui-site-objective = { $objective } · held by { $holder }
expedition-ui-risk-low = Low risk
expedition-ui-risk-medium = Some risk
expedition-ui-risk-high = High risk
expedition-ui-risk-final-battle = The last battle
expedition-ui-risk-tooltip = The enemy is worth { $budget } points. A plain soldier is worth { $price }.
expedition-ui-unscouted = Its defenders have not been seen
expedition-ui-unscouted-tooltip = Come closer, or climb a height, to see who they are.
expedition-ui-veteran-tooltip = Veteran { $name }: tougher, and hits harder
expedition-ui-dragon-description-awake = Awake, with { $health } health. No push or pull moves it; blows from above hurt it more.
expedition-ui-dragon-description-drowsy = Still drowsy, with { $health } health. No push or pull moves it; blows from above hurt it more.

## Marches

expedition-ui-march = March { $duration }
expedition-ui-march-to-site = March { $duration }, arriving at { $time }
expedition-ui-march-tooltip = The company arrives on day { $day }, in { $season }.
expedition-ui-late-arrival-warning = The dragon wakes before the company gets there.
expedition-ui-sight-radius =
    { $count ->
        [one] From there, the company would see { $count } hex.
       *[other] From there, the company would see { $count } hexes.
    }

## Battle preparation

expedition-ui-wait-hint-day = At night, both sides are hidden and the enemy is weak with sleep. Wait for:
expedition-ui-wait-hint-night = It is night: both sides are hidden, and the enemy is weak with sleep. Wait for:
expedition-ui-dawn = Dawn
expedition-ui-noon = Noon
expedition-ui-dusk = Dusk
expedition-ui-night = Night
expedition-ui-wait-tooltip = Wait { $duration }, until { $time }
expedition-ui-squad-summary = { $count } of { $max } go in. Click a name to change that.
expedition-ui-no-retreat-warning = Once this battle begins, there is no retreat.
expedition-ui-start-battle = To battle

## Retreat dialog

expedition-ui-retreat-heading = Retreat from this battle?
expedition-ui-retreat-consequences = Nobody else falls, but the site is lost and the battle teaches nothing.
expedition-ui-retreat-cancel = Keep fighting
expedition-ui-retreat-confirm = Retreat, and lose { $duration }

## Party bar and party dialog

# $wounded, $squad (selected for battles) and $skill (can learn one) are "true" or "false".
expedition-ui-soldier-description =
    { $name }, { $class }{ $wounded ->
        [true] , wounded
       *[false] {""}
    }{ $squad ->
       *[true] {""}
        [false] , stays behind
    }{ $skill ->
        [true] , has a skill to choose
       *[false] {""}
    }
expedition-ui-rest = Rest { $duration }
expedition-ui-rest-tooltip = Heals every wound
expedition-ui-open-recruits = Recruit…
expedition-ui-experience = Experience { $amount }
expedition-ui-stats = Health { $health } · { $movement }
expedition-ui-tier-learned = Learnt
expedition-ui-tier-pending = Choose
expedition-ui-tier-locked = Needs { $amount }
expedition-ui-skill-learned = Knows { $name }. { $description }
expedition-ui-skill-available = Learn { $name }. { $description }
expedition-ui-skill-locked = Lacks { $name }. { $description }
expedition-ui-relic = Relic
expedition-ui-no-relics = None yet. They lie in ruins and ziggurats.
expedition-ui-take-relic = Take { $relic }
expedition-ui-take-relic-from = Take { $relic } from { $owner }
expedition-ui-in-squad = Goes into battle. Up to { $count } do.
expedition-ui-in-reserve = Does not go into battle. Up to { $count } do.
expedition-ui-move-to-reserve = Keep out
expedition-ui-move-to-squad = Call in
expedition-ui-wounded-warning = Wounded: one more fall is death. Rest heals it.
expedition-ui-recruits = Recruits
expedition-ui-recruits-hint = They come without experience. A village that you win sends a seasoned one, at no cost in time.
expedition-ui-recruit = Send for { $name }, and wait { $duration }

## Report dialog

expedition-ui-introduction-dragon = The dragon { $name } sleeps on the highest peak. It wakes on day { $day }: get there first.
expedition-ui-introduction-lair = The way in opens after { $count } battles. Choose them for their rewards: recruits, experience and relics.
expedition-ui-introduction-wounds = A soldier who falls is wounded. One who falls while wounded dies. Rest heals, but it takes days.
expedition-ui-report-retreat = Getting away took { $duration }. The enemy has grown no stronger.
expedition-ui-report-wounded = The wounded die if they fall again. Resting for { $duration } heals them.
expedition-ui-report-pending-skills = There are skills to choose.
expedition-ui-report-open-party = To the company
expedition-ui-report-close = To the map

## Chronicle and summary

expedition-ui-chronicle-heading = The chronicle
expedition-ui-chronicle-factions = Peoples
expedition-ui-chronicle-wars = Their wars
expedition-ui-chronicle-battles = Our battles
expedition-ui-chronicle-empty = Nothing yet. The chronicle grows with the sites that the company comes by.
expedition-ui-casualties-heading = The fallen
expedition-ui-casualty = { $name }: { $site }
expedition-ui-no-casualties = Nobody was lost for good.
expedition-ui-new-expedition = Another expedition
expedition-ui-title-screen = Title screen
