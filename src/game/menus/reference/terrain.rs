//! The reference's description of one terrain.

use bevy_egui::egui::{Sense, Ui, vec2};

use crate::{
    game::{text::capitalize, ui::theme::to_color32},
    localization::Localize,
    simulation::content::{Content, Steps, Terrain},
    tr,
};

pub(super) fn draw_terrain_details(ui: &mut Ui, content: &Content, terrain: &Terrain) {
    ui.horizontal(|ui| {
        let (swatch, _) = ui.allocate_exact_size(vec2(26.0, 26.0), Sense::hover());
        ui.painter().rect_filled(swatch, 6, to_color32(terrain.overview_color()));
        ui.heading(capitalize(&terrain.localize()));
    });
    for sentence in describe_terrain(content, terrain) {
        ui.label(sentence);
    }
}

/// Returns one sentence for each rule that applies to `terrain`.
fn describe_terrain(content: &Content, terrain: &Terrain) -> Vec<String> {
    let rules = &content.rules;
    let mut sentences = vec![match terrain.cost {
        Some(cost) => tr!("reference-terrain-cost", cost = cost.0),
        None => tr!("reference-terrain-impassable"),
    }];
    if terrain.default_water_depth > Steps::ZERO {
        sentences.push(tr!("reference-terrain-water", depth = terrain.default_water_depth.0));
    }
    if terrain.cover {
        sentences.push(tr!("reference-terrain-cover", reduction = rules.attacks.cover.0));
    }
    if terrain.obstacle_height > Steps::ZERO {
        sentences.push(tr!("reference-terrain-obstacle", height = terrain.obstacle_height.0));
    }
    if let Some(key) = &terrain.destroyed_terrain {
        let name = match content.terrains.find_id(key) {
            Some(id) => content.terrains[id].localize(),
            None => key.clone(),
        };
        sentences.push(tr!("reference-terrain-breakable", terrain = name));
    }
    if terrain.fragile {
        sentences.push(tr!("reference-terrain-fragile"));
    }
    if terrain.collapses {
        sentences.push(tr!("reference-terrain-collapses"));
    }
    if terrain.indoors {
        sentences.push(tr!("reference-terrain-indoors"));
    }
    if terrain.min_light >= rules.sight.twilight_threshold {
        sentences.push(tr!("reference-terrain-glows"));
    }
    sentences
}
