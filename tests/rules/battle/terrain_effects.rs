//! Terrain effects, and their consequences for paths, line of sight and meshes.

use highground::{
    render_data::{ChunkId, ChunkMeshes, MeshStyle},
    simulation::{
        battle::{BOTTOMLESS_DROP, BattleCommand, CommandError, movement},
        content::Steps,
        map::Edge,
        nav::MoveError,
        visibility::Viewpoint,
    },
};

use crate::support::{
    battle_driver::assert_valid_unit_tiles, event_summary::*, scenario_builder::*,
};

const MASON: &str = "mason";
const GEOMANCER: &str = "geomancer";

fn has_line_of_sight(battle: &BattleDriver, from: &str, to: &str) -> bool {
    let view = battle.ally_view();
    let create_viewpoint = |coord| Viewpoint::new(view.map(), battle.require_tile(coord), Steps(2));
    create_viewpoint(from).has_line_of_sight(view.map(), create_viewpoint(to))
}

fn format_floor_field(coord: &str, height: u8) -> String {
    format!(r#"floors: [(at: "{coord}", height: {height}, terrain: "planks")]"#)
}

#[test]
fn destroying_forest_updates_line_of_sight_and_move_cost() {
    let mut battle = ScenarioBuilder::from_column("0g 0f 0g 0g")
        .add_ally(MASON, "0,0")
        .add_enemy(DUMMY, "0,3")
        .build();
    assert!(!has_line_of_sight(&battle, "0,0", "0,2"));
    assert_eq!(battle.attack("0,1").unwrap(), [terrain_changed("0,1", "stumps")]);
    assert!(has_line_of_sight(&battle, "0,0", "0,2"));
    assert_eq!(battle.move_to("0,1").unwrap()[0], walked(ALLY, "0,1", 1));
}

#[test]
fn any_attack_destroys_a_fragile_barrier_but_a_wall_requires_break() {
    let create_battle = |attacker, barrier| {
        let field = format!(r#"barriers: [(at: "0,1", edges: "N", kind: "{barrier}")]"#);
        ScenarioBuilder::flat(1, 4)
            .with_field(&field)
            .add_ally(attacker, "0,0")
            .add_enemy(DUMMY, "0,3")
            .build()
    };
    for (attacker, barrier) in [(SOLDIER, "door"), (SOLDIER, "fence"), (MASON, "wall")] {
        let mut battle = create_battle(attacker, barrier);
        assert_eq!(battle.attack("0,1").unwrap(), [barrier_removed("0,1", Edge::N)]);
        assert!(battle.move_to("0,1").is_ok());
    }
    assert_eq!(create_battle(SOLDIER, "wall").attack("0,1"), Err(CommandError::NoTarget));
}

#[test]
fn door_can_be_destroyed_with_an_enemy_behind_it() {
    let mut battle = ScenarioBuilder::flat(1, 2)
        .with_field(r#"barriers: [(at: "0,0", edges: "S", kind: "door")]"#)
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,1")
        .build();
    assert!(!has_line_of_sight(&battle, "0,0", "0,1"));
    battle.attack("0,1").unwrap();
    assert!(has_line_of_sight(&battle, "0,0", "0,1"));
}

#[test]
fn barricade_blocks_sight_and_movement_until_destroyed() {
    let mut battle =
        ScenarioBuilder::flat(1, 3).add_ally(MASON, "0,0").add_enemy(SOLDIER, "0,2").build();
    assert_eq!(battle.use_ability("Wall", "0,1").unwrap(), [terrain_changed("0,1", "barricade")]);
    assert!(!has_line_of_sight(&battle, "0,0", "0,2"));
    battle.end_turn();
    assert!(matches!(
        battle.move_to("0,1"),
        Err(CommandError::Unwalkable(MoveError::Impassable(_)))
    ));
    assert_eq!(battle.attack("0,1").unwrap(), [terrain_changed("0,1", "rubble")]);
    assert!(has_line_of_sight(&battle, "0,0", "0,2"));
    assert!(battle.move_to("0,1").is_ok());
}

#[test]
fn ladder_and_bridge_add_a_path_that_undo_removes() {
    for (cells, ability, expected_event) in [
        ("0g 6g 6g 6g", "Ladder", ladder_built("0,0")),
        ("3g 0g~2 3g 3g", "Bridge", bridge_built("0,1", 3)),
    ] {
        let mut battle = ScenarioBuilder::from_column(cells)
            .add_ally(MASON, "0,0")
            .add_enemy(DUMMY, "0,3")
            .build();
        assert_eq!(battle.use_ability(ability, "0,1").unwrap(), [expected_event]);
        assert!(battle.clone().move_to("0,2").is_ok());
        battle.undo_command().unwrap();
        assert!(battle.move_to("0,2").is_err());
    }
}

#[test]
fn lowering_a_tile_deals_fall_damage_to_its_occupant() {
    let mut battle = ScenarioBuilder::from_column("2g 2g 2g")
        .add_ally(GEOMANCER, "0,0")
        .add_enemy(SOLDIER, "0,2")
        .build();
    let events = battle.use_ability("Sink", "0,2").unwrap();
    assert_eq!(events, [height_changed("0,2", 0), fall_damage(ENEMY, 2, 3)]);
}

#[test]
fn height_stays_within_two_steps_of_the_initial_map() {
    let mut battle = ScenarioBuilder::from_column("2g 2g 2g")
        .add_ally(GEOMANCER, "0,0")
        .add_enemy(SOLDIER, "0,2")
        .build();
    assert_eq!(battle.use_ability("Raise", "0,0").unwrap(), [height_changed("0,0", 4)]);
    battle.wait_for_turn(ALLY);
    assert_eq!(battle.use_ability("Raise", "0,0"), Err(CommandError::HeightLimitReached));
    assert_eq!(battle.scenario().map[battle.require_tile("0,0")].height.to_steps(), Steps(2));
}

#[test]
fn lowering_shallow_water_drowns_its_occupant() {
    let mut battle = ScenarioBuilder::from_column("2g 2g 1g~")
        .add_ally(GEOMANCER, "0,0")
        .add_enemy(SOLDIER, "0,2")
        .build();
    assert_eq!(
        battle.use_ability("Sink", "0,2").unwrap()[1..],
        [fall_damage(ENEMY, 2, 1), drowning_damage(ENEMY, 4), scrambled(ENEMY, "0,1")]
    );
}

#[test]
fn raising_a_riverbed_removes_its_water() {
    let mut battle = ScenarioBuilder::from_column("2g 1g~ 0g~2")
        .add_ally(GEOMANCER, "0,0")
        .add_enemy(DUMMY, "0,1")
        .build();
    battle.use_ability("Raise", "0,2").unwrap();
    assert!(!battle.ally_view().map()[battle.require_tile("0,2")].is_wet());
}

#[test]
fn capture_zone_is_protected_from_terrain_effects() {
    let create_battle = |unit_type| {
        ScenarioBuilder::from_column("3g 0g 3g 3g")
            .with_field(&format_floor_field("0,1", 3))
            .with_field(r#"objective: Hold(["0,1,1", "0,3"])"#)
            .add_ally(unit_type, "0,2")
            .add_enemy(DUMMY, "0,0")
            .build()
    };
    assert_eq!(create_battle(MASON).use_ability("Wall", "0,3"), Err(CommandError::ProtectedTile));
    assert_eq!(
        create_battle(GEOMANCER).use_ability("Raise", "0,3"),
        Err(CommandError::ProtectedTile)
    );
    assert_eq!(create_battle(MASON).attack("0,1,1"), Err(CommandError::NoTarget));
}

#[test]
fn collapse_damages_the_units_on_and_under_the_floor() {
    let mut battle = ScenarioBuilder::from_column("4g 0g 0g")
        .with_field(&format_floor_field("0,1", 4))
        .add_ally(MASON, "0,0")
        .add_enemy(SOLDIER, "0,1,1")
        .add_enemy(SOLDIER, "0,1")
        .build();
    let floor = battle.require_tile("0,1,1");
    assert!(!has_line_of_sight(&battle, "0,0", "0,2"));
    assert_eq!(
        battle.attack("0,1,1").unwrap()[1..],
        [
            collapsed("0,1"),
            fell(ENEMY, "0,1"),
            fall_damage(ENEMY, 4, 9),
            staggered(ENEMY, 40),
            landed_on_damage(THIRD_UNIT, 2),
            scrambled(ENEMY, "0,2")
        ]
    );
    assert_valid_unit_tiles(&battle.ally_view());
    assert!(has_line_of_sight(&battle, "0,0", "0,2"));
    assert_eq!(movement::list_legal_moves(&battle.ally_view()), []);
    assert_eq!(
        battle.submit_command(BattleCommand::Move { to: floor }),
        Err(CommandError::NoSuchTile)
    );
}

#[test]
fn collapse_over_an_empty_hex_deals_maximum_fall_damage() {
    let mut battle = ScenarioBuilder::from_column("4g . 4g")
        .with_field(&format_floor_field("0,1", 4))
        .add_ally(MASON, "0,0")
        .add_enemy(SHIELD_BEARER, "0,1")
        .build();
    assert_eq!(
        battle.attack("0,1").unwrap()[2..],
        [fall_damage(ENEMY, BOTTOMLESS_DROP.0, 9), staggered(ENEMY, 40), scrambled(ENEMY, "0,2")]
    );
}

#[test]
fn collapse_under_part_of_a_large_unit_relocates_it() {
    let mut rows = ["4g 4g 4g"; 6];
    rows[1] = "4g 0g 4g";
    let mut battle = ScenarioBuilder::from_rows(&rows)
        .with_field(&format_floor_field("1,1", 4))
        .add_ally(MASON, "1,0")
        .add_enemy("dragon", "1,2")
        .build();
    assert_eq!(
        battle.attack("1,1,1").unwrap()[1..],
        [collapsed("1,1"), fall_damage(ENEMY, 4, 9), staggered(ENEMY, 40), scrambled(ENEMY, "1,3")]
    );
    assert_valid_unit_tiles(&battle.ally_view());
}

#[test]
fn changed_map_has_the_same_mesh_as_an_equivalent_initial_map() {
    let mut battle = ScenarioBuilder::from_column("2g 2g 2g 0g")
        .add_ally(GEOMANCER, "0,0")
        .add_enemy(DUMMY, "0,3")
        .build();
    battle.use_ability("Raise", "0,1").unwrap();
    let view = battle.ally_view();
    let expected_map = ScenarioBuilder::from_column("2g 4g 2g 0g").scenario().map;
    let style = MeshStyle::new(&expected_map);
    let chunk = ChunkId::iter_all(expected_map.size()).next().unwrap();
    assert_eq!(
        ChunkMeshes::build(view.map(), &style, chunk).terrain_mesh,
        ChunkMeshes::build(&expected_map, &style, chunk).terrain_mesh
    );

    // Over an imported model, only the changed hexes get a mesh.
    assert!(
        ChunkMeshes::build_for_imported_model(&expected_map, &style, chunk).terrain_mesh.is_empty()
    );
    let patch = ChunkMeshes::build_for_imported_model(view.map(), &style, chunk).terrain_mesh;
    assert!(patch.vertices.iter().any(|vertex| vertex.position.y == 2.0));
}

#[test]
fn bridge_can_be_extended_from_its_own_deck() {
    let mut battle = ScenarioBuilder::from_column("0g~2 0g~2 4g")
        .with_field(&format_floor_field("0,0", 6))
        .add_ally(MASON, "0,0,1")
        .add_enemy(DUMMY, "0,2")
        .build();
    assert_eq!(battle.use_ability("Bridge", "0,1").unwrap(), [bridge_built("0,1", 6)]);
}
