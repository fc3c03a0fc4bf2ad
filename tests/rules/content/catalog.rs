//! Loading and validation of content files.

use highground::{
    file_io::{FileError, SourceText},
    simulation::content::{Content, ContentLayer, ContentSources, MAX_CATALOG_ENTRIES, TerrainTag},
};

fn load_terrain_file(text: String) -> Result<Content, FileError> {
    let terrain = Some(SourceText::new("mine.ron", text));
    Content::load_built_in()?.with_layer(ContentLayer { terrain, ..ContentLayer::default() })
}

/// Loads one terrain for each entry of `fields`, which has the terrain's `name` and other fields.
fn load_terrains(fields: &[String]) -> Result<Content, FileError> {
    let common = r##"cost: 1, looks: [(colour: "#ffffff", atlas_position: (0, 0),
        atlas_size: (8, 8), side: "#ffffff", height_line: "#000000")]"##;
    let entries: Vec<_> = fields.iter().map(|fields| format!("({fields}, {common})")).collect();
    load_terrain_file(format!("(version: 1, terrains: [{}])", entries.join(",")))
}

fn list_name_fields(count: usize) -> Vec<String> {
    (0..count).map(|index| format!(r#"name: "t{index}""#)).collect()
}

#[test]
fn terrain_error_names_the_line_and_the_cause() {
    for (from, to, line, cause) in [
        ("cost: 1", "cost: 0", 7, "`cost` is 0; expected 1 to 99"),
        ("cost: 1", "cots: 1", 8, "`cots`"),
        ("#7fae4e", "green", 10, "`green` is not a colour"),
        ("\"tuft\"", "\"tufft\"", 11, "no model called `tufft`"),
    ] {
        let text = include_str!("../../../assets/terrain.ron").replacen(from, to, 1);
        let error = load_terrain_file(text).unwrap_err().to_string();
        assert!(error.starts_with(&format!("mine.ron:{line}:")), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn rules_error_names_the_field_and_its_range() {
    for (from, to, expected) in [
        ("count_every: 100", "count_every: 4", "`victory.count_every` is 4; expected at least 10"),
        ("deployment: 2", "deployment: 13", "`squads.deployment` is 13; expected 0 to 12"),
        ("by_day: 12", "by_day: 30", "`sight.by_day + sight.most_extra` is 33; expected 0 to 32"),
    ] {
        let mut sources = Content::load_built_in().unwrap().sources().clone();
        let text = include_str!("../../../assets/rules.ron").replacen(from, to, 1);
        sources.rules = SourceText::new("rules.ron", text);
        assert_eq!(Content::new(sources).unwrap_err().cause, expected);
    }
}

#[test]
fn catalog_holds_more_than_256_entries() {
    let content = load_terrains(&list_name_fields(300)).unwrap();
    let id = content.terrains.require_id("t299").unwrap();
    assert!(id.index() >= 300);
    assert_eq!(content.terrains[id].key, "t299");
}

#[test]
fn catalog_rejects_entries_beyond_its_limit() {
    let error = load_terrains(&list_name_fields(MAX_CATALOG_ENTRIES)).unwrap_err();
    assert!(error.cause.contains("exceeds the limit of 4096 entries"), "{error}");
}

#[test]
fn tags_are_inferred_from_the_key_only_without_a_tags_field() {
    for (key, tags_field, expected) in [
        ("ice", "", &[TerrainTag::Ice][..]),
        ("ice", ", tags: []", &[]),
        ("glacier", "", &[]),
        ("glacier", ", tags: [Ice]", &[TerrainTag::Ice]),
    ] {
        let content = load_terrains(&[format!(r#"name: "{key}"{tags_field}"#)]).unwrap();
        let terrain = &content.terrains[content.terrains.require_id(key).unwrap()];
        assert_eq!(terrain.tags(), expected, "{key}{tags_field}");
    }
}

#[test]
fn every_built_in_terrain_has_several_appearances() {
    for (_, terrain) in Content::load_built_in().unwrap().terrains.iter() {
        assert!(terrain.appearances.len() > 1, "{}", terrain.key);
    }
}

#[test]
fn version_1_content_files_load() {
    let layer = ContentLayer {
        terrain: Some(SourceText::new("terrain", include_str!("../../fixtures/terrain-v1.ron"))),
        units: Some(SourceText::new("units", include_str!("../../fixtures/units-v1.ron"))),
        models: Some(SourceText::new("models", include_str!("../../fixtures/models-v1.ron"))),
        ..ContentLayer::default()
    };
    let content = Content::load_built_in().unwrap().with_layer(layer).unwrap();
    let Content { terrains, barriers, unit_types, models, default_squad, .. } = &content;
    let forest = &terrains[terrains.require_id("forest").unwrap()];
    assert_eq!(forest.obstacle_height.0, 4);
    assert_eq!(forest.appearances[0].props[0].count, 3);
    assert!(barriers[barriers.require_id("hurdle").unwrap()].fragile);
    assert_eq!(models[models.require_id("cairn").unwrap()].parts.len(), 4);
    let abilities = &unit_types[default_squad[0]].abilities;
    let effect_counts: Vec<_> = abilities.iter().map(|ability| ability.effects.len()).collect();
    assert_eq!(effect_counts, [3, 4, 2, 1]);
    assert_eq!(default_squad.len(), 3);
}

#[test]
fn version_1_rules_file_opens() {
    let rules = SourceText::new("rules-v1.ron", include_str!("../../fixtures/rules-v1.ron"));
    let layers = Content::load_built_in().unwrap().sources().layers.clone();
    let content = Content::new(ContentSources { rules, layers }).unwrap();
    assert_eq!(content.rules.sight.day_range, 12);
}
