//! Display names and descriptions of content.

use highground::{
    localization::{
        Localize,
        content::{get_ability_description, get_unit_type_description},
    },
    simulation::content::{Content, Steps, UnitType},
};

fn load_standard_unit_type() -> UnitType {
    let content = Content::load_built_in().unwrap();
    content.unit_types[content.standard_unit_type()].clone()
}

#[test]
fn every_built_in_unit_type_and_ability_has_a_description() {
    for (_, unit_type) in Content::load_built_in().unwrap().unit_types.iter() {
        assert_ne!(get_unit_type_description(unit_type), "", "{}", unit_type.key);
        for ability in &unit_type.abilities {
            assert_ne!(get_ability_description(ability), "", "{}", ability.key);
        }
    }
}

#[test]
fn literal_text_overrides_the_message() {
    let unit_type = UnitType {
        label: Some("{ guard }".to_owned()),
        description: Some("Guards.".to_owned()),
        ..load_standard_unit_type()
    };
    assert_eq!(unit_type.localize(), "{ guard }");
    assert_eq!(get_unit_type_description(&unit_type), "Guards.");
}

#[test]
fn entry_without_a_message_is_named_by_its_key() {
    let unit_type = UnitType { key: "Siege Ram".to_owned(), ..load_standard_unit_type() };
    assert_eq!(unit_type.localize(), "Siege Ram");
    assert_eq!(get_unit_type_description(&unit_type), "");
}

#[test]
fn step_count_is_pluralized() {
    assert_eq!([Steps(1).localize(), Steps(3).localize()], ["1 step", "3 steps"]);
}
