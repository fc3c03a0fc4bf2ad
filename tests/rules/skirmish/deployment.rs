//! Automatic starts, complete squads, and the number of players in the arena.

use std::process::Command;

use highground::{
    import::{BuiltInMap, MapOrigin},
    simulation::{
        ai::AiLevel,
        content::Cost,
        map::{Scenario, Side},
        map_format,
        nav::{NavGraph, always_open},
        skirmish::{SkirmishSetup, StartMode},
    },
};

use crate::{support::scenario_builder::*, support::test_directory::TestDirectory};

const FAR_STARTS: &str = r#"starts: [(side: 1, at: "1,10"), (side: 2, at: "68,10")],"#;

/// 70 by 21 hexes of grass, with `divider` as the terrain of column 45.
fn format_map(divider: &str, fields: &str) -> String {
    let row = format!("{}0{divider} {}", "0grass ".repeat(45), "0grass ".repeat(24));
    format!("(version: 1, rows: {:?}, {fields})", vec![row; 21])
}

/// A Wesnoth map of grass with starts at its west and east ends.
fn format_wesnoth_map() -> String {
    let format_row = |row| {
        let mut cells = vec!["Gg"; 72];
        if row == 10 {
            cells[2] = "1 Gg";
            cells[69] = "2 Gg";
        }
        cells.join(", ") + "\n"
    };
    (0..23).map(format_row).collect()
}

fn create_skirmish(base: &Scenario, side_count: usize) -> SkirmishSetup {
    let mut setup = SkirmishSetup::from_scenario(base, AiLevel::Easy);
    setup.sides.resize(side_count, setup.sides[0].clone());
    setup
}

/// The route cost from each start to the capture zone.
fn list_approach_costs(scenario: &Scenario) -> Vec<Option<Cost>> {
    let graph = NavGraph::for_standard_unit(&scenario.map);
    let find_cost = |start| {
        let routes = scenario.objective.capture_zone.iter();
        routes.filter_map(|&goal| Some(graph.find_route(start, goal, always_open)?.cost)).min()
    };
    scenario.starts.iter().map(|start| find_cost(start.tile)).collect()
}

#[test]
fn distant_or_disconnected_starts_move_to_equal_costs_from_the_capture_zone() {
    for divider in ["grass", "chasm"] {
        let base = parse_scenario(&format_map(divider, FAR_STARTS)).unwrap();
        for (side_count, cost) in [(2, 6), (3, 7), (4, 7)] {
            let setup = create_skirmish(&base, side_count);
            assert!(setup.has_start_choice(&base));
            let costs = list_approach_costs(&setup.build_scenario(&base));
            assert_eq!(costs, vec![Some(Cost(cost)); side_count], "{divider}");
        }
    }
}

#[test]
fn map_defined_mode_keeps_distant_starts() {
    let base = parse_scenario(&format_map("grass", FAR_STARTS)).unwrap();
    let setup = SkirmishSetup { starts: StartMode::MapDefined, ..create_skirmish(&base, 2) };
    assert_eq!(setup.build_scenario(&base).starts, base.starts);
}

#[test]
fn authored_starts_move_only_if_they_do_not_connect() {
    let fields = format!(r#"{FAR_STARTS} objective: Hold(["20,10"])"#);
    let connected = parse_scenario(&format_map("grass", &fields)).unwrap();
    assert_eq!(create_skirmish(&connected, 2).build_scenario(&connected).starts, connected.starts);
    let divided = parse_scenario(&format_map("chasm", &fields)).unwrap();
    let scenario = create_skirmish(&divided, 2).build_scenario(&divided);
    assert_eq!(scenario.objective, divided.objective);
    assert_eq!(list_approach_costs(&scenario), [Some(Cost(6)); 2]);
}

#[test]
fn nearby_built_in_and_generated_starts_offer_no_choice() {
    let nearby = r#"starts: [(side: 1, at: "1,10"), (side: 2, at: "19,10")]"#;
    let built_in =
        BuiltInMap::ALL.map(|map| MapOrigin::BuiltIn(map).load(&CONTENT).unwrap().scenario);
    let others = [
        parse_scenario(&format_map("grass", nearby)).unwrap(),
        generate_scenario(1),
        generate_scenario(2),
    ];
    for base in built_in.into_iter().chain(others) {
        assert!(
            !SkirmishSetup::from_scenario(&base, AiLevel::Easy).has_start_choice(&base),
            "{}",
            base.name
        );
    }
}

#[test]
fn an_import_its_converted_copy_and_its_wrapper_all_deploy_automatically() {
    let directory = TestDirectory::new();
    let imported = directory.load("wide.map", format_wesnoth_map()).scenario;
    let converted = parse_scenario(&map_format::write_map(&imported)).unwrap();
    let wrapper = r#"(version: 1, source: "wide.map", objective: Hold(["20,10"]))"#;
    let wrapped = directory.load("wrapper.ron", wrapper).scenario;
    for base in [imported, converted, wrapped] {
        assert_eq!(base.starts[0].tile, require_tile(&base, "1,9"));
        let scenario = create_skirmish(&base, 2).build_scenario(&base);
        assert_eq!(list_approach_costs(&scenario), [Some(Cost(6)); 2]);
    }
}

#[test]
fn four_squads_of_poor_climbers_deploy_completely_on_every_built_in_map() {
    for map in BuiltInMap::ALL {
        let base = MapOrigin::BuiltIn(map).load(&CONTENT).unwrap().scenario;
        let mut setup = create_skirmish(&base, 4);
        for side in &mut setup.sides {
            side.squad = vec![CONTENT.unit_types.find_id("rider").unwrap(); 6];
        }
        let state = setup.start_match(&base).unwrap().battle.true_state_after(0).clone();
        assert_eq!(state.all_units().len(), 24, "{}", map.name);
    }
}

#[test]
fn a_squad_overflows_from_a_cramped_start() {
    let builder = ScenarioBuilder::from_column("9g 0g 0g 0g")
        .add_ally(SOLDIER, "0,0")
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,3");
    let state = builder.build().0.true_state_after(0).clone();
    let coords: Vec<_> =
        state.squad_of(Side::ONE).map(|unit| state.map().coord(unit.tile).to_string()).collect();
    assert_eq!(coords, ["0,0", "0,1"]);
}

#[test]
fn a_full_map_names_the_side_and_the_counts() {
    let base = ScenarioBuilder::from_column("0g 0g")
        .add_ally(SOLDIER, "0,0")
        .add_ally(SOLDIER, "0,0")
        .add_enemy(SOLDIER, "0,1")
        .scenario();
    let error = SkirmishSetup::from_scenario(&base, AiLevel::Easy).start_match(&base).unwrap_err();
    assert_eq!(error.to_string(), "this map has room for only 1 of the 2 units of side 1");
}

fn run_command(arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_highground")).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn arena_rejects_three_players_in_a_two_sided_objective() {
    let (status, text) = run_command(&["arena", "--ai", "easy,easy,easy", "--objective", "slay"]);
    assert_eq!(status, Some(2));
    assert!(text.contains("--objective slay has 2 sides, but --ai names 3 players"), "{text}");

    let directory = TestDirectory::new();
    let path = directory.write("hunt.ron", format_map("grass", "objective: Slay([])"));
    let (status, text) = run_command(&["arena", path.to_str().unwrap(), "--ai", "easy,easy,easy"]);
    assert_eq!(status, Some(1));
    assert!(text.contains("hunt.ron: the objective Slay has 2 sides"), "{text}");
}

#[test]
fn map_check_notes_automatic_starts() {
    let directory = TestDirectory::new();
    let path = directory.write("wide.map", format_wesnoth_map());
    let (status, text) = run_command(&["map", "check", path.to_str().unwrap()]);
    assert_eq!(status, Some(0));
    assert!(text.contains("note: the starts are far apart"), "{text}");
}
