//! The warnings of `map check` about maps.

use highground::{
    import::{BuiltInMap, MapOrigin},
    localization::map::list_lint_warnings,
};

use crate::support::scenario_builder::*;

fn lint_scene(scene: ScenarioBuilder) -> Vec<String> {
    list_lint_warnings(&scene.scenario()).iter().map(ToString::to_string).collect()
}

#[test]
fn built_in_maps_have_no_warnings() {
    for map in BuiltInMap::ALL {
        let loaded = MapOrigin::BuiltIn(map).load(&CONTENT).unwrap();
        assert_eq!(
            [loaded.warnings, list_lint_warnings(&loaded.scenario)].concat(),
            [],
            "{}",
            map.name
        );
    }
}

#[test]
fn pits_and_islands_are_reported() {
    assert_eq!(
        lint_scene(
            ScenarioBuilder::from_column("9g 3g 3g 0g 0g")
                .add_ally(SOLDIER, "0,1")
                .add_enemy(SOLDIER, "0,2")
        ),
        [
            "0,3: a pit of 2 walkable tiles has no way out",
            "0,0: an island of 1 walkable tile cannot be reached from side 1's start",
        ]
    );
}

#[test]
fn disconnected_or_unwalkable_start_is_reported() {
    let below = lint_scene(
        ScenarioBuilder::from_column("3g 0g").add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1"),
    );
    assert_eq!(below[0], "0,1: this start of side 2 cannot reach side 1's start");
    let submerged = lint_scene(
        ScenarioBuilder::from_column("2g 0g~2").add_ally(SOLDIER, "0,0").add_enemy(SOLDIER, "0,1"),
    );
    assert_eq!(
        submerged,
        ["0,1: this start cannot be stood on. Water 2 steps deep; this unit wades 1"]
    );
}
