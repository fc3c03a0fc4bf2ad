//! Plans the marches that the world map shows: to each offered site, and to the hovered hex.

use bevy::prelude::*;

use super::is_party_idle;
use crate::{
    game::{
        camera::CameraRig, displayed_map::DisplayedMap, input::BoardClicked, screens::GameSystems,
        selection::HoveredTile, storage::ActiveExpedition,
    },
    localization::Localize,
    simulation::{
        expedition::{MarchPlan, SiteId, SiteOffer},
        map::Hex,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RouteOptions>().add_systems(
        Update,
        (
            compute_route_options.run_if(resource_exists_and_changed::<ActiveExpedition>),
            update_destinations.run_if(is_party_idle),
        )
            .chain()
            .in_set(GameSystems::Presentation),
    );
}

/// The cursor snaps to a site within this radius, as its badge is larger than its hex.
const SNAP_RADIUS_PER_CAMERA_DISTANCE: f32 = 0.016;

#[derive(Resource, Default)]
pub(super) struct RouteOptions {
    pub offers: Vec<SiteOffer>,
    /// The sites that are scouted but not offered.
    pub discovered_sites: Vec<SiteId>,
    pub hovered: Option<MarchDestination>,
    /// The clicked destination, until the player confirms the march.
    pub selected: Option<MarchDestination>,
    /// The offer whose card has the cursor or the keyboard focus.
    pub focused_site: Option<SiteId>,
}

#[derive(Clone)]
pub(super) struct MarchDestination {
    pub hex: Hex,
    /// The error is the localized reason why the party cannot march to `hex`.
    pub march: Result<MarchPlan, String>,
}

impl RouteOptions {
    /// Returns the offered sites, then the discovered ones.
    pub fn iter_sites(&self) -> impl Iterator<Item = SiteId> {
        self.offers.iter().map(|offer| offer.site).chain(self.discovered_sites.iter().copied())
    }
}

fn compute_route_options(expedition: Res<ActiveExpedition>, mut routes: ResMut<RouteOptions>) {
    *routes = default();
    if !expedition.is_in_battle() {
        routes.offers = expedition.list_site_offers();
        routes.discovered_sites = expedition.iter_discovered_sites().collect();
    }
}

fn update_destinations(
    expedition: Res<ActiveExpedition>,
    hovered: Res<HoveredTile>,
    map: Res<DisplayedMap>,
    rig: Res<CameraRig>,
    mut clicks: MessageReader<BoardClicked>,
    mut routes: ResMut<RouteOptions>,
) {
    let snap_radius = rig.current.distance * SNAP_RADIUS_PER_CAMERA_DISTANCE;
    let snap_to_site = |hex: Hex| {
        let mut site_hexes = routes.iter_sites().map(|site| expedition.history()[site].hex);
        site_hexes
            .find(|site_hex| site_hex.center().distance(hex.center()) < snap_radius)
            .unwrap_or(hex)
    };
    let hovered_hex = hovered
        .tile
        .filter(|&tile| map.contains_tile(tile) && expedition.find_ending().is_none())
        .map(|tile| snap_to_site(map[tile].hex));

    if routes.hovered.as_ref().map(|destination| destination.hex) != hovered_hex {
        routes.hovered = hovered_hex.map(|hex| MarchDestination {
            hex,
            march: expedition.try_plan_march(hex).map_err(|error| error.localize()),
        });
    }
    if clicks.read().count() > 0 {
        routes.selected = routes.hovered.clone().filter(|destination| destination.march.is_ok());
    }
}
