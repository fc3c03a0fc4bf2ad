//! The top panel, which describes the clicked destination and confirms the march to it.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use super::{ExpeditionUiSystems, site_details::draw_site_details, widgets::draw_command_button};
use crate::{
    game::{
        displayed_map::DisplayedMap,
        expedition::route_options::{MarchDestination, RouteOptions},
        storage::ActiveExpedition,
        text::format_tile_summary,
        ui::widgets::{
            create_docked_area, create_panel, create_primary_button, draw_full_width, to_bold_text,
        },
        units::Portraits,
    },
    localization::Localize,
    simulation::expedition::ExpeditionCommand,
    tr,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw_march_confirmation.in_set(ExpeditionUiSystems::PartyIdle),
    );
}

const PANEL_WIDTH: f32 = 290.0;

fn draw_march_confirmation(
    mut contexts: EguiContexts,
    expedition: Res<ActiveExpedition>,
    map: Res<DisplayedMap>,
    routes: Res<RouteOptions>,
    portraits: Res<Portraits>,
    mut commands: Commands,
) -> Result {
    let Some(MarchDestination { hex, march: Ok(march) }) = &routes.selected else { return Ok(()) };
    let site = routes.iter_sites().find(|&site| expedition.history()[site].hex == *hex);
    create_docked_area("march_confirmation", Align2::CENTER_TOP).show(contexts.ctx_mut()?, |ui| {
        create_panel().show(ui, |ui| {
            ui.set_width(PANEL_WIDTH);
            ui.spacing_mut().interact_size.y = 0.0;
            if let Some(site) = site {
                let offer = expedition.create_site_offer(site, None);
                draw_site_details(ui, &expedition, &offer, &portraits);
            } else if let Some(tile) = map.top_tile(*hex) {
                ui.label(to_bold_text(format_tile_summary(&map, tile)));
            }
            let sight_radius = expedition.compute_sight_radius(*hex);
            ui.small(tr!("expedition-ui-sight-radius", count = sight_radius));

            let label = tr!("expedition-ui-march", duration = march.duration.localize());
            let button = create_primary_button(label);
            let command = ExpeditionCommand::March(*hex);
            draw_full_width(ui, |ui| {
                draw_command_button(ui, button, &expedition, command, &mut commands)
            });
        });
    });
    Ok(())
}
